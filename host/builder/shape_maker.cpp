#include "host/builder/shape_maker.h"

#include "host/scene/inset.h"
#include "host/scene/make_shapes.h"
#include "host/scene/shape_limits.h"

namespace raykiln {

template <class Shape>
void ShapeMaker::add_surface(const Shape& shape) const {
  located(at, [&] { require_within_limits(shape); });
  if (context.has_surface())
    geometry.add(shape, context.material.is_none() ? scene.default_material() : context.material);
}

void ShapeMaker::add(const spec::Sphere& sphere) const {
  const Vec3d center = at["center"].point(sphere.center);
  const double radius = at["radius"].number(sphere.radius, any_coordinate);
  if (std::abs(radius) < limits::smallest_length) {
    at["radius"].expected(fmt::format("a magnitude of at least {}", limits::smallest_length),
                          fmt::to_string(radius));
  }
  const Vec3d end = sphere.center_end ? at["center_end"].point(*sphere.center_end) : center;
  const Ellipsoid ellipsoid = make_ellipsoid(center, end, radius, context.transform);
  const bool turns_a_texture = context.transform.turns() && !context.material.is_none() &&
                               is_textured(scene.materials[context.material.index()]);
  if (const auto round = as_sphere(ellipsoid); round && !turns_a_texture) {
    add_surface(*round);
  } else {
    add_surface(ellipsoid);
  }
  if (!context.has_medium()) return;
  const Vec3d reach = Vec3d::all(std::abs(radius));
  const Affine inside = inset(center - reach, center + reach, context.transform);
  context.fill(make_ellipsoid(center, end, radius, inside), materials, geometry);
}

void ShapeMaker::add(const spec::Quad& quad) const {
  context.refuse_medium("quad");
  if (length(cross(at["u"].direction(quad.u), at["v"].direction(quad.v))) < 1e-9)
    at["v"].expected(R"(an edge that is not parallel to "u")", quad.v);
  add_surface(make_quad(at["corner"].point(quad.corner), at["u"].point(quad.u),
                        at["v"].point(quad.v), context.transform));
}

void ShapeMaker::add(const spec::Plane& plane) const {
  context.refuse_medium("plane");
  add_surface(make_plane(at["point"].point(plane.point), at["normal"].direction(plane.normal),
                         context.transform));
}

void ShapeMaker::add(const spec::Box& box) const {
  const Vec3d low = at["min"].point(box.min);
  const Vec3d high = at["max"].point(box.max);
  if (high.x <= low.x || high.y <= low.y || high.z <= low.z)
    at["max"].expected(R"(a corner that is greater than "min" in x, y and z)", box.max);
  if (scene.glows(context.material)) {
    // Quads can be sampled as lights.
    for (const Quad& face : make_faces(low, high, context.transform)) add_surface(face);
  } else {
    add_surface(make_cuboid(low, high, context.transform));
  }
  context.fill(make_cuboid(low, high, inset(low, high, context.transform)), materials, geometry);
}

}  // namespace raykiln
