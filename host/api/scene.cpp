#include "host/api/scene_state.h"
#include "host/builder/array_object.h"
#include "host/load/material_text.h"
#include "host/load/override.h"
#include "host/load/read_scene.h"
#include "host/scene/rollback.h"

namespace raykiln {
namespace {

template <class Read>
Scene::State read_state(const std::filesystem::path& path, const Overrides& overrides, Read read) {
  return throwing_errors([&] {
    const auto definitions = std::make_shared<Definitions>();
    Scene::State state{read(definitions.get()), definitions};
    definitions->path = path;
    apply_overrides(overrides, path, state.description);
    return state;
  });
}

template <class Arrays>
void add_arrays(std::string_view kind, const Arrays& arrays, Scene::State& state) {
  const Definitions& definitions = *state.definitions;
  SceneDescription& scene = state.description;
  with_material_text(kind, arrays.material, definitions, [&](const spec::MaterialChoice& material) {
    Rollback rollback(scene);
    ImageLibrary images(scene);
    TextureMaker textures(definitions, images, scene);
    MaterialMaker materials(definitions, textures, scene);
    place_array_object(make_array_object(arrays, material, materials, scene), scene);
    rollback.keep();
  });
}

}  // namespace

Scene::State& state_of(const Scene& scene) {
  if (!scene.state_) throw InputError("this scene has been moved from");
  return *scene.state_;
}

Scene::Scene(State state) : state_(std::make_unique<State>(std::move(state))) {}

Scene Scene::load(const std::filesystem::path& path, const Overrides& overrides) {
  return Scene(
      read_state(path, overrides, [&](Definitions* kept) { return read_scene(path, kept); }));
}

Scene Scene::parse(std::string_view json, const std::filesystem::path& folder,
                   const Overrides& overrides) {
  const std::filesystem::path path = folder / "<json>";
  return Scene(read_state(path, overrides,
                          [&](Definitions* kept) { return parse_scene(json, path, kept); }));
}

Scene::Scene() : Scene(parse("{}")) {}

Scene::Scene(const Scene& other) : Scene(throwing_errors([&] { return state_of(other); })) {}

Scene::Scene(Scene&& other) noexcept = default;
Scene::~Scene() = default;

Scene& Scene::operator=(Scene other) noexcept {
  state_ = std::move(other.state_);
  return *this;
}

// NOLINTBEGIN(readability-make-member-function-const): they change the state.
ParticlesId Scene::add(const Particles& particles) {
  State& state = state_of(*this);
  throwing_errors([&] { add_arrays("particles", particles, state); });
  return {static_cast<uint32_t>(state.description.particle_objects.size() - 1)};
}

void Scene::add(const Mesh& mesh) {
  State& state = state_of(*this);
  throwing_errors([&] { add_arrays("mesh", mesh, state); });
}
// NOLINTEND(readability-make-member-function-const)

std::vector<std::string> Scene::warnings() const {
  const std::set<std::string>& warnings = description_of(*this).warnings;
  return {warnings.begin(), warnings.end()};
}

}  // namespace raykiln
