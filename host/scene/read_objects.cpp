#include "host/scene/read_objects.h"

#include <fmt/format.h>

#include "host/scene/make_shapes.h"
#include "host/scene/read_transform.h"

namespace raykiln {
namespace {

/// What all kinds of object share, and the way their shapes get into the scene.
class Object {
 public:
  Object(const Field& field, MaterialReader& materials, Scene& scene)
      : field_(field), materials_(materials), scene_(scene) {}

  /// Checks the keys, and reads those that any object may have.
  const Field& with_keys(Field::Names own_keys) {
    field_.allow_keys(own_keys, {"type", "material", "transform", "medium"});
    transform_ = transform_of(field_);
    // With a medium and no material, the boundary is invisible.
    if (field_.find("material") || !field_.find("medium"))
      material_ = materials_.material_of(field_);
    return field_;
  }

  [[nodiscard]] const Affine& transform() const { return transform_; }
  [[nodiscard]] bool glows() const {
    return material_ && scene_.materials[*material_].is<Emissive>();
  }
  [[nodiscard]] bool is_textured() const {
    return material_ && raykiln::is_textured(scene_.materials[*material_]);
  }

  template <class Shape>
  void add_surface(const Shape& shape) {
    require_within_limits(shape);
    if (material_) scene_.add(shape, *material_);
  }

  /// A glowing quad wins where it lies flush with another surface.
  void add_quad(Quad quad) {
    if (glows()) quad.precedence = 1 - 64 * roundoff;
    add_surface(quad);
  }

  template <class Boundary>
  void fill_with_medium(const Boundary& boundary) {
    const auto medium = field_.find("medium");
    if (!medium) return;
    if (scene_.integrator == Integrator::whitted)
      medium->fail(R"(a medium needs "integrator": "path")");
    medium->allow_keys({"density", "albedo"});
    const float density = (*medium)["density"].real({0, limits::coordinate});
    const uint32_t material =
        scene_.add_material(Isotropic{materials_.paint((*medium)["albedo"], unit_range)});
    // Each medium has a material of its own, whose index can tell it from the others.
    if (density > 1e-30F) scene_.add(Fog<Boundary>{boundary, 1 / density, material}, material);
  }

  void refuse_medium() const {
    if (const auto medium = field_.find("medium")) {
      medium->fail(
          fmt::format("a medium needs a closed shape, such as a sphere or a box, but a {} is open",
                      field_["type"].text()));
    }
  }

 private:
  template <class Shape>
  void require_within_limits(const Shape& shape) const {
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
        field_.fail(
            fmt::format("this object is thinner than the limit of {}", limits::smallest_length));
      }
    }
    if (!near)
      field_.fail(
          fmt::format("its transform takes this object past the limit of {}", limits::coordinate));
  }

  Field field_;
  MaterialReader& materials_;
  Scene& scene_;
  Affine transform_;
  std::optional<uint32_t> material_;
};

void read_sphere(Object& object) {
  const Field& field = object.with_keys({"center", "radius", "center_end"});
  const Vec3d center = field["center"].point();
  const double radius = field["radius"].number(any_coordinate);
  if (std::abs(radius) < limits::smallest_length) {
    field["radius"].expected(fmt::format("a magnitude of at least {}", limits::smallest_length));
  }
  const auto end = field.find("center_end");
  const Ellipsoid ellipsoid =
      make_ellipsoid(center, end ? end->point() : center, radius, object.transform());
  const Mat3d& linear = object.transform().linear;
  const bool turned = !(normalize(linear.x) == Vec3d{1, 0, 0} &&
                        normalize(linear.y) == Vec3d{0, 1, 0} && linear.z.z > 0);
  if (const auto sphere = as_sphere(ellipsoid); sphere && !(turned && object.is_textured())) {
    object.add_surface(*sphere);
  } else {
    object.add_surface(ellipsoid);
  }
  object.fill_with_medium(ellipsoid);
}

void read_quad(Object& object) {
  const Field& field = object.with_keys({"corner", "u", "v"});
  object.refuse_medium();
  if (length(cross(field["u"].direction(), field["v"].direction())) < 1e-9) {
    field["v"].expected(R"(an edge that is not parallel to "u")");
  }
  object.add_quad(make_quad(field["corner"].point(), field["u"].point(), field["v"].point(),
                            object.transform()));
}

void read_plane(Object& object) {
  const Field& field = object.with_keys({"point", "normal"});
  object.refuse_medium();
  object.add_surface(
      make_plane(field["point"].point(), field["normal"].direction(), object.transform()));
}

void read_box(Object& object) {
  const Field& field = object.with_keys({"min", "max"});
  const Vec3d low = field["min"].point();
  const Vec3d high = field["max"].point();
  if (high.x <= low.x || high.y <= low.y || high.z <= low.z) {
    field["max"].expected(R"(a corner that is greater than "min" in x, y and z)");
  }
  const Cuboid cuboid = make_cuboid(low, high, object.transform());
  if (object.glows()) {
    // Quads can be sampled as lights.
    for (const Quad& face : make_faces(low, high, object.transform())) object.add_quad(face);
  } else {
    object.add_surface(cuboid);
  }
  object.fill_with_medium(cuboid);
}

}  // namespace

void read_object(const Field& object, MaterialReader& materials, Scene& scene) {
  object["type"].refuse_unsupported({"mesh", "particles", "instance"});
  const auto read = object["type"].choice<void (*)(Object&)>(
      {{"sphere", read_sphere}, {"quad", read_quad}, {"plane", read_plane}, {"box", read_box}});
  Object common(object, materials, scene);
  read(common);
}

}  // namespace raykiln
