#include "host/api/scene_state.h"
#include "host/input/error.h"
#include "host/load/add_arrays.h"
#include "host/load/override.h"
#include "host/load/read_scene.h"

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

ParticlesId Scene::add(const Particles& particles) {
  State& state = state_of(*this);
  return throwing_errors(
      [&] { return add_arrays(particles, *state.definitions, state.description); });
}

void Scene::add(const Mesh& mesh) {
  State& state = state_of(*this);
  throwing_errors([&] { add_arrays(mesh, *state.definitions, state.description); });
}

std::vector<std::string> Scene::warnings() const {
  const std::set<std::string>& warnings = description_of(*this).warnings;
  return {warnings.begin(), warnings.end()};
}

}  // namespace raykiln
