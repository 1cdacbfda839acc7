#include "raykiln/scene.h"

#include "host/error.h"
#include "host/load/add_arrays.h"
#include "host/load/override.h"
#include "host/load/read_scene.h"

namespace raykiln {

template <class Read>
Scene::Scene(const std::filesystem::path& path, const Overrides& overrides, Read read) {
  throwing_errors([&] {
    const auto definitions = std::make_shared<Definitions>();
    description_ = std::make_unique<SceneDescription>(read(definitions.get()));
    definitions->path = path;
    definitions_ = definitions;
    apply_overrides(overrides, path, *description_);
  });
}

Scene Scene::load(const std::filesystem::path& path, const Overrides& overrides) {
  return {path, overrides, [&](Definitions* kept) { return read_scene(path, kept); }};
}

Scene Scene::parse(std::string_view json, const std::filesystem::path& folder,
                   const Overrides& overrides) {
  const std::filesystem::path path = folder / "<json>";
  return {path, overrides, [&](Definitions* kept) { return parse_scene(json, path, kept); }};
}

Scene::Scene() : Scene(parse("{}")) {}

Scene::Scene(const Scene& other) : definitions_(other.definitions_) {
  throwing_errors([&] { description_ = std::make_unique<SceneDescription>(other.description()); });
}

Scene::Scene(Scene&& other) noexcept = default;
Scene::~Scene() = default;

Scene& Scene::operator=(Scene other) noexcept {
  description_ = std::move(other.description_);
  definitions_ = std::move(other.definitions_);
  return *this;
}

void Scene::add(const Particles& particles) {
  SceneDescription& scene = description();
  throwing_errors([&] { add_arrays(particles, *definitions_, scene); });
}

void Scene::add(const Mesh& mesh) {
  SceneDescription& scene = description();
  throwing_errors([&] { add_arrays(mesh, *definitions_, scene); });
}

std::vector<std::string> Scene::warnings() const {
  return {description().warnings.begin(), description().warnings.end()};
}

SceneDescription& Scene::description() const {
  if (!description_) throw InputError("this scene has been moved from");
  return *description_;
}

}  // namespace raykiln
