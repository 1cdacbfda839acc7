#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "raykiln/light.h"
#include "raykiln/object.h"
#include "raykiln/scene.h"
#include "raykiln/settings.h"

namespace raykiln {

/// Makes a scene from typed values. Each call checks what it is given. If that is wrong, it throws
/// an `Error` that names the parameter, and leaves the builder as it was.
class SceneBuilder {
 public:
  /// Files are named relative to `folder`.
  explicit SceneBuilder(spec::Integrator integrator = spec::Integrator::path,
                        const std::filesystem::path& folder = {});

  SceneBuilder(SceneBuilder&& other) noexcept;
  SceneBuilder& operator=(SceneBuilder&& other) noexcept;
  ~SceneBuilder();

  // Each of these replaces what was set before.
  void set_image(const spec::Image& image);
  void set_camera(const spec::Camera& camera);
  void set_background(const spec::Background& background);

  // A name is defined once, before it is used.
  void define_texture(const std::string& name, const spec::Texture& texture);
  void define_material(const std::string& name, const spec::Material& material);
  void define_group(const std::string& name, std::vector<spec::Object> objects);

  void add(const spec::Light& light);
  void add(const spec::Object& object);

  /// These copy the arrays in. `material` stands in for the member of that name.
  ParticlesId add(const Particles& particles, const spec::MaterialChoice& material = {});
  void add(const Mesh& mesh, const spec::MaterialChoice& material = {});

  /// The scene so far. The builder can go on to make others.
  [[nodiscard]] Scene build() const&;

  /// Spares a copy of the geometry, and uses the builder up even if it fails.
  [[nodiscard]] Scene build() &&;

 private:
  struct State;

  [[nodiscard]] State& state() const;

  std::unique_ptr<State> state_;
};

}  // namespace raykiln
