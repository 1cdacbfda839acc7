#include "host/scene/make_shapes.h"

#include <algorithm>

namespace raykiln {
namespace {

Plane plane_spanned_by(Vec3d corner, Vec3d u, Vec3d v, const Affine& transform) {
  const Vec3d normal = transform.normal(cross(u, v));
  const Mat3d gradients =
      Mat3d{transform.linear * u, transform.linear * v, normal}.transposed().inverse();
  return {transform(corner).as<float>(), normal.as<float>(), gradients.x.as<float>(),
          gradients.y.as<float>()};
}

/// A bound on how much the matrix can lengthen a vector, exact for a scale before or after a turn.
double greatest_stretch(const Mat3d& m) {
  const auto largest_row_sum = [](const Mat3d& square) {
    const Vec3d sums = abs(square) * Vec3d::all(1);
    return std::max({sums.x, sums.y, sums.z});
  };
  return std::sqrt(
      std::min(largest_row_sum(m * m.transposed()), largest_row_sum(m.transposed() * m)));
}

}  // namespace

Quad make_quad(Vec3d corner, Vec3d u, Vec3d v, const Affine& transform) {
  return {plane_spanned_by(corner, u, v, transform), (transform.linear * u).as<float>(),
          (transform.linear * v).as<float>()};
}

Plane make_plane(Vec3d point, Vec3d unit_normal, const Affine& transform) {
  // u runs level, to the right as seen from the front; on a floor that is +x, and v is -z.
  const Vec3d level = cross({0, 1, 0}, unit_normal);
  const Vec3d u = length(level) > 1e-9 ? normalize(level) : Vec3d{1, 0, 0};
  return plane_spanned_by(point, u, cross(unit_normal, u), transform);
}

Cuboid make_cuboid(Vec3d low, Vec3d high, const Affine& transform) {
  const Mat3d rows = (transform.linear * Affine::scale((high - low) / 2).linear).inverse();
  return {transform((low + high) / 2).as<float>(),
          Mat3d{normalize(rows.x), normalize(rows.y), normalize(rows.z)}.as<float>(),
          Vec3d{1 / length(rows.x), 1 / length(rows.y), 1 / length(rows.z)}.as<float>()};
}

std::array<Quad, 6> make_faces(Vec3d low, Vec3d high, const Affine& transform) {
  const auto [x, y, z] = Affine::scale(high - low).linear;
  return {make_quad(low + z, x, y, transform),      make_quad(low + x, -x, y, transform),
          make_quad(low + x + z, -z, y, transform), make_quad(low, z, y, transform),
          make_quad(low + y + z, x, -z, transform), make_quad(low, x, z, transform)};
}

Ellipsoid make_ellipsoid(Vec3d center, Vec3d center_end, double radius, const Affine& transform) {
  const Mat3d from_unit = transform.linear * Affine::scale(Vec3d::all(std::abs(radius))).linear;
  return {.center = transform(center).as<float>(),
          .velocity = (transform.linear * (center_end - center)).as<float>(),
          .from_unit = from_unit.as<float>(),
          .to_unit = from_unit.inverse().as<float>(),
          .unit_radius = radius < 0 ? -1.0F : 1.0F,
          .bounding_radius = static_cast<float>(greatest_stretch(from_unit))};
}

std::optional<Sphere> as_sphere(const Ellipsoid& ellipsoid) {
  const bool round = thinness(ellipsoid) >= (1 - 8 * roundoff) * ellipsoid.bounding_radius;
  if (!round || ellipsoid.velocity != Vec3{}) return std::nullopt;
  return Sphere{ellipsoid.center, ellipsoid.unit_radius * ellipsoid.bounding_radius};
}

float thinness(const Sphere& sphere) { return std::abs(sphere.radius); }

float thinness(const Quad& quad) {
  return 1 / greater(length(quad.plane.u_gradient), length(quad.plane.v_gradient));
}

float thinness(const Cuboid& cuboid) { return min_component(cuboid.reach); }

float thinness(const Ellipsoid& ellipsoid) {
  return static_cast<float>(1 / greatest_stretch(ellipsoid.to_unit.as<double>()));
}

}  // namespace raykiln
