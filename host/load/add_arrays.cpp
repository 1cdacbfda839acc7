#include "host/load/add_arrays.h"

#include "host/input/limits.h"
#include "host/load/read_materials.h"
#include "host/model/arrays.h"
#include "host/scene/assembler.h"
#include "host/scene/rollback.h"

namespace raykiln {
namespace {

/// `text` is a name, JSON in braces, or empty for none. Errors start with `kind`.
MaterialId read_material(std::string_view kind, std::string_view text,
                         const Definitions& definitions, SceneDescription& scene) {
  scene.note_memory("material", text);
  if (text.empty()) return MaterialId::none();
  const bool is_name =
      definitions.materials.contains(text) || text.find('{') == std::string_view::npos;
  Json object;
  object["material"] = is_name ? Json(text) : parse_json(text, fmt::format("{}: material", kind));
  ImageLibrary images(scene);
  return MaterialReader(definitions, images, scene).material(Field(object, kind)["material"]);
}

template <class Arrays>
void add_object(std::string_view kind, const Arrays& arrays, const Definitions& definitions,
                SceneDescription& scene) {
  if (!arrays.colors.empty() && !arrays.material.empty())
    throw InputError("{}: expected colors or a material, not both", kind);
  Rollback rollback(scene);
  Assembler assembler(scene);
  const size_t part =
      assembler.add_part(naming_file(kind, [&] { return read_arrays(arrays, scene); }));
  const Assembler::Use use{{{}, -scene.origin},
                           read_material(kind, arrays.material, definitions, scene)};
  naming_file(kind, [&] { assembler.use(part, use); });
  assembler.finish();
  scene.may_hold_strays = true;
  rollback.keep();
}

}  // namespace

ParticlesId add_arrays(const Particles& particles, const Definitions& definitions,
                       SceneDescription& scene) {
  ParticleObject object{particles.movable, scene.shapes.of<Sphere>().size(), 0, {}};
  add_object("particles", particles, definitions, scene);
  object.spheres = scene.shapes.of<Sphere>().size() - object.first_sphere;
  for (size_t i = 0; particles.movable && i < particles.radii.size(); ++i) {
    if (particles.radii[i] < limits::smallest_length) object.hidden.push_back(i);
  }
  scene.particle_objects.push_back(std::move(object));
  return {static_cast<uint32_t>(scene.particle_objects.size() - 1)};
}

void add_arrays(const Mesh& mesh, const Definitions& definitions, SceneDescription& scene) {
  add_object("mesh", mesh, definitions, scene);
}

}  // namespace raykiln
