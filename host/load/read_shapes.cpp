#include "host/load/read_shapes.h"

#include <fmt/format.h>

#include "host/input/error.h"
#include "host/scene/inset.h"
#include "host/scene/make_shapes.h"
#include "host/scene/shape_limits.h"

namespace raykiln {
namespace {

class ShapeReader {
 public:
  ShapeReader(const Field& field, const ObjectContext& outer, MaterialReader& materials,
              SceneDescription& scene, Geometry& geometry)
      : field_(field), context_(outer), materials_(materials), scene_(scene), geometry_(geometry) {}

  void read_sphere() {
    enter({"center", "radius", "center_end"});
    const Vec3d center = field_["center"].point();
    const double radius = field_["radius"].number(any_coordinate);
    if (std::abs(radius) < limits::smallest_length) {
      field_["radius"].expected(fmt::format("a magnitude of at least {}", limits::smallest_length));
    }
    const Vec3d end = field_.find("center_end").value_or(field_["center"]).point();
    const Ellipsoid ellipsoid = make_ellipsoid(center, end, radius, context_.transform);
    const bool turns_a_texture = context_.transform.turns() && !context_.material.is_none() &&
                                 is_textured(scene_.materials[context_.material.index()]);
    if (const auto sphere = as_sphere(ellipsoid); sphere && !turns_a_texture) {
      add_surface(*sphere);
    } else {
      add_surface(ellipsoid);
    }
    if (!context_.medium) return;
    const Vec3d reach = Vec3d::all(std::abs(radius));
    context_.fill(make_ellipsoid(center, end, radius,
                                 inset(center - reach, center + reach, context_.transform)),
                  materials_, geometry_);
  }

  void read_quad() {
    enter({"corner", "u", "v"});
    context_.refuse_medium(field_);
    if (length(cross(field_["u"].direction(), field_["v"].direction())) < 1e-9) {
      field_["v"].expected(R"(an edge that is not parallel to "u")");
    }
    add_surface(make_quad(field_["corner"].point(), field_["u"].point(), field_["v"].point(),
                          context_.transform));
  }

  void read_plane() {
    enter({"point", "normal"});
    context_.refuse_medium(field_);
    add_surface(
        make_plane(field_["point"].point(), field_["normal"].direction(), context_.transform));
  }

  void read_box() {
    enter({"min", "max"});
    const Vec3d low = field_["min"].point();
    const Vec3d high = field_["max"].point();
    if (high.x <= low.x || high.y <= low.y || high.z <= low.z) {
      field_["max"].expected(R"(a corner that is greater than "min" in x, y and z)");
    }
    if (scene_.glows(context_.material)) {
      // Quads can be sampled as lights.
      for (const Quad& face : make_faces(low, high, context_.transform)) add_surface(face);
    } else {
      add_surface(make_cuboid(low, high, context_.transform));
    }
    context_.fill(make_cuboid(low, high, inset(low, high, context_.transform)), materials_,
                  geometry_);
  }

 private:
  void enter(Field::Names own_keys) { context_ = context_.enter(field_, own_keys, materials_); }

  template <class Shape>
  void add_surface(const Shape& shape) {
    located(field_, [&] { require_within_limits(shape); });
    if (context_.has_surface())
      geometry_.add(shape,
                    context_.material.is_none() ? scene_.default_material() : context_.material);
  }

  Field field_;
  ObjectContext context_;
  MaterialReader& materials_;
  SceneDescription& scene_;
  Geometry& geometry_;
};

using ReadShape = void (ShapeReader::*)();

constexpr auto shape_readers =
    std::to_array<std::pair<std::string_view, ReadShape>>({{"sphere", &ShapeReader::read_sphere},
                                                           {"quad", &ShapeReader::read_quad},
                                                           {"plane", &ShapeReader::read_plane},
                                                           {"box", &ShapeReader::read_box}});

}  // namespace

std::vector<std::string_view> shape_names() { return Field::names_in(shape_readers); }

void read_shape(const Field& object, const ObjectContext& outer, MaterialReader& materials,
                SceneDescription& scene, Geometry& geometry) {
  const auto read = object["type"].choice<ReadShape>(shape_readers);
  (ShapeReader(object, outer, materials, scene, geometry).*read)();
}

}  // namespace raykiln
