#include "host/scene/make_shapes.h"

#include "host/scene/shape_limits.h"

namespace raykiln {
namespace {

Plane plane_spanned_by(Vec3d corner, Vec3d u, Vec3d v, const Affine& transform) {
  const Vec3d normal = normalize(transform.for_normals() * cross(u, v));
  const Mat3d gradients =
      Mat3d{transform.linear * u, transform.linear * v, normal}.transposed().inverse();
  return {transform(corner).as<float>(), normal.as<float>(), gradients.x.as<float>(),
          gradients.y.as<float>()};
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
  return {.start = make_placement({from_unit, transform(center)}),
          .velocity = (transform.linear * (center_end - center)).as<float>(),
          .unit_radius = radius < 0 ? -1.0F : 1.0F,
          .bounding_radius = static_cast<float>(greatest_stretch(from_unit))};
}

std::optional<Sphere> as_sphere(const Ellipsoid& ellipsoid) {
  const bool round = thinness(ellipsoid) >= (1 - 8 * roundoff) * ellipsoid.bounding_radius;
  if (!round || ellipsoid.velocity != Vec3{}) return std::nullopt;
  return Sphere{ellipsoid.start.origin, ellipsoid.unit_radius * ellipsoid.bounding_radius};
}

Placement make_placement(const Affine& transform) {
  return {transform.offset.as<float>(), transform.linear.as<float>(),
          transform.linear.inverse().as<float>()};
}

Lamp transformed(Lamp lamp, const Affine& transform) {
  const auto turned = [&](Vec3 direction) {
    return direction == Vec3{} ? direction
                               : normalize(transform.linear * direction.as<double>()).as<float>();
  };
  if (lamp.source.is<DirectionalLight>()) {
    const auto sun = lamp.source.as<DirectionalLight>();
    lamp.source = DirectionalLight{sun.intensity, turned(sun.direction)};
  } else {
    auto point = lamp.source.as<PointLight>();
    point.position = transform(point.position.as<double>()).as<float>();
    point.axis = turned(point.axis);
    lamp.source = point;
  }
  return lamp;
}

}  // namespace raykiln
