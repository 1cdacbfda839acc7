#include "raykiln/scene.h"

#include "host/scene/override.h"
#include "host/scene/read_scene.h"

namespace raykiln {

Scene Scene::load(const std::filesystem::path& path, const Overrides& overrides) {
  SceneDescription scene = read_scene(path);
  apply_overrides(overrides, path, scene);
  return Scene(std::move(scene));
}

Scene::Scene(SceneDescription description)
    : description_(std::make_unique<SceneDescription>(std::move(description))) {}

Scene::Scene(const Scene& other) : Scene(*other.description_) {}
Scene::Scene(Scene&& other) noexcept = default;
Scene::~Scene() = default;

Scene& Scene::operator=(Scene other) noexcept {
  description_ = std::move(other.description_);
  return *this;
}

std::vector<std::string> Scene::warnings() const {
  return {description_->warnings.begin(), description_->warnings.end()};
}

}  // namespace raykiln
