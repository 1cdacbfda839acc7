#include "host/load/read_objects.h"

#include "host/builder/object_context.h"
#include "host/load/read_materials.h"
#include "host/load/read_transform.h"
#include "host/load/read_values.h"

namespace raykiln {
namespace {

/// Checks the keys, and reads those that any object may have.
template <class Kind>
Kind begin_object(const Field& field, Field::Names own_keys) {
  field.allow_keys(own_keys, {"type", "material", "transform", "medium"});
  Kind object{};
  read_optional(field, "material", object.material, read_material_choice);
  read_optional(field, "transform", object.transform, read_transform);
  if constexpr (requires { object.medium; }) {
    read_optional(field, "medium", object.medium, read_medium);
  } else if (const auto medium = field.find("medium")) {
    medium->fail(cannot_hold_a_medium(field["type"].text()));
  }
  return object;
}

spec::Object read_sphere(const Field& field) {
  auto sphere = begin_object<spec::Sphere>(field, {"center", "radius", "center_end"});
  sphere.center = read_vector(field["center"]);
  sphere.radius = read_number(field["radius"]);
  read_optional(field, "center_end", sphere.center_end, read_vector);
  return sphere;
}

spec::Object read_quad(const Field& field) {
  auto quad = begin_object<spec::Quad>(field, {"corner", "u", "v"});
  quad.corner = read_vector(field["corner"]);
  quad.u = read_vector(field["u"]);
  quad.v = read_vector(field["v"]);
  return quad;
}

spec::Object read_plane(const Field& field) {
  auto plane = begin_object<spec::Plane>(field, {"point", "normal"});
  plane.point = read_vector(field["point"]);
  plane.normal = read_vector(field["normal"]);
  return plane;
}

spec::Object read_box(const Field& field) {
  auto box = begin_object<spec::Box>(field, {"min", "max"});
  box.min = read_vector(field["min"]);
  box.max = read_vector(field["max"]);
  return box;
}

spec::Object read_mesh_object(const Field& field) {
  auto mesh = begin_object<spec::MeshFile>(field, {"file"});
  mesh.file = field["file"].file_name();
  return mesh;
}

spec::Object read_particles_object(const Field& field) {
  auto particles = begin_object<spec::ParticlesFile>(field, {"file", "radius"});
  particles.file = field["file"].file_name();
  read_optional(field, "radius", particles.radius, read_number);
  return particles;
}

spec::Object read_instance(const Field& field) {
  auto instance = begin_object<spec::Instance>(field, {"group"});
  instance.group = field["group"].text();
  return instance;
}

}  // namespace

spec::Object read_object(const Field& field) {
  const auto read = field["type"].choice<decltype(&read_sphere)>({
      {"sphere", read_sphere},
      {"quad", read_quad},
      {"plane", read_plane},
      {"box", read_box},
      {"mesh", read_mesh_object},
      {"particles", read_particles_object},
      {"instance", read_instance},
  });
  return read(field);
}

}  // namespace raykiln
