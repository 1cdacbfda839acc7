#include "raykiln/scene.h"

#include "host/error.h"
#include "host/scene/add_arrays.h"
#include "host/scene/override.h"
#include "host/scene/read_scene.h"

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
  throwing_errors([&] { description_ = std::make_unique<SceneDescription>(*other.description_); });
}

Scene::Scene(Scene&& other) noexcept = default;
Scene::~Scene() = default;

Scene& Scene::operator=(Scene other) noexcept {
  description_ = std::move(other.description_);
  definitions_ = std::move(other.definitions_);
  return *this;
}

void Scene::add(const Particles& particles) {
  throwing_errors([&] { add_arrays(particles, *definitions_, *description_); });
}

void Scene::add(const Mesh& mesh) {
  throwing_errors([&] { add_arrays(mesh, *definitions_, *description_); });
}

std::vector<std::string> Scene::warnings() const {
  return {description_->warnings.begin(), description_->warnings.end()};
}

}  // namespace raykiln
