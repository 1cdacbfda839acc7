#include "host/builder/array_object.h"

#include "host/model/arrays.h"
#include "host/scene/assembler.h"

namespace raykiln {
namespace {

template <class Arrays>
ArrayObject copy_arrays(const Arrays& arrays, const spec::MaterialChoice& material,
                        MaterialMaker& materials, SceneDescription& scene) {
  if (!arrays.colors.empty() && !std::holds_alternative<std::monostate>(material))
    Parameter().fail("expected colors or a material, not both");
  Geometry geometry = located(Parameter(), [&] { return read_arrays(arrays, scene); });
  scene.note_memory("material", arrays.material);
  return {std::move(geometry), materials.choose(material, Parameter("material"))};
}

}  // namespace

ArrayObject make_array_object(const Particles& particles, const spec::MaterialChoice& material,
                              MaterialMaker& materials, SceneDescription& scene) {
  ArrayObject object = copy_arrays(particles, material, materials, scene);
  ParticleObject run{particles.movable, 0, object.geometry.size(), {}};
  for (size_t i = 0; particles.movable && i < particles.radii.size(); ++i) {
    if (particles.radii[i] < limits::smallest_length) run.hidden.push_back(i);
  }
  object.particles = std::move(run);
  return object;
}

ArrayObject make_array_object(const Mesh& mesh, const spec::MaterialChoice& material,
                              MaterialMaker& materials, SceneDescription& scene) {
  return copy_arrays(mesh, material, materials, scene);
}

void place_array_object(ArrayObject object, SceneDescription& scene) {
  const size_t first_sphere = scene.shapes.of<Sphere>().size();
  Assembler assembler(scene);
  const size_t part = assembler.add_part(std::move(object.geometry));
  located(Parameter(), [&] { assembler.use(part, {{{}, -scene.origin}, object.material}); });
  assembler.finish();
  scene.may_hold_strays = true;
  if (!object.particles) return;
  object.particles->first_sphere = first_sphere;
  scene.particle_objects.push_back(std::move(*object.particles));
}

}  // namespace raykiln
