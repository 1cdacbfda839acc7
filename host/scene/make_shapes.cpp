#include "host/scene/make_shapes.h"

#include <algorithm>

#include "host/error.h"
#include "host/limits.h"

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

/// How thin a shape is, roughly: its least radius, width or half thickness.
float thinness(const Sphere& sphere) { return std::abs(sphere.radius); }

float thinness(const Quad& quad) {
  return 1 / greater(length(quad.plane.u_gradient), length(quad.plane.v_gradient));
}

float thinness(const Cuboid& cuboid) { return min_component(cuboid.reach); }

float thinness(const Ellipsoid& ellipsoid) {
  return static_cast<float>(1 / greatest_stretch(ellipsoid.start.to_local.as<double>()));
}

/// Its scale must suit a float both ways.
float thinness(const Instance& instance) {
  const double most = greatest_stretch(instance.placement.to_world.as<double>());
  return most > limits::coordinate
             ? 0
             : static_cast<float>(1 / greatest_stretch(instance.placement.to_local.as<double>()));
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

Affine inset(Vec3d low, Vec3d high, const Affine& transform) {
  const Vec3d center = (low + high) / 2;
  const Vec3d reach = (high - low) / 2;
  const Vec3d farthest = abs(transform(center)) + abs(transform.linear) * reach;
  const Vec3d margin = 40 * double{roundoff} * (abs(transform.linear.inverse()) * farthest);
  const auto factor = [&](int axis) {
    return margin[axis] < 0.1 * reach[axis] ? 1 - margin[axis] / reach[axis] : 0.9;
  };
  return Affine{{}, -center}
      .then(Affine::scale({factor(0), factor(1), factor(2)}))
      .then({{}, center})
      .then(transform);
}

template <class Shape>
void require_within_limits(const Shape& shape) {
  const auto is_near = [](Vec3 point, double reach) {
    return length(point.as<double>()) <= reach * limits::coordinate;
  };
  bool near = false;
  if constexpr (std::same_as<Shape, Plane>) {
    near = is_near(shape.origin, 2) &&
           std::isfinite(length(shape.normal + shape.u_gradient + shape.v_gradient));
  } else {
    // A quad's corner and both its edges may each reach the limit, on all three axes.
    near = is_near(bounds(shape).low, 5.25) && is_near(bounds(shape).high, 5.25);
    if (near && !(thinness(shape) >= 0.49 * limits::smallest_length)) {
      throw InputError("this object is thinner than the limit of {}", limits::smallest_length);
    }
  }
  if (!near)
    throw InputError("its transform takes this object past the limit of {}", limits::coordinate);
}

template void require_within_limits(const Sphere&);
template void require_within_limits(const Quad&);
template void require_within_limits(const Plane&);
template void require_within_limits(const Cuboid&);
template void require_within_limits(const Ellipsoid&);
template void require_within_limits(const Instance&);

}  // namespace raykiln
