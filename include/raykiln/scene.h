#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "raykiln/camera.h"
#include "raykiln/error.h"

namespace raykiln {

enum class ToneMap : uint8_t { clamp, neutral };

/// Settings that replace a scene's own.
struct Overrides {
  std::optional<uint32_t> width{}, height{};  ///< One alone keeps the aspect ratio.
  std::optional<uint32_t> spp{}, max_depth{};
  std::optional<uint64_t> seed{};
  std::optional<std::array<double, 3>> from{}, at{};
  std::optional<double> vfov{};
  std::optional<double> exposure{};  ///< In stops.
  std::optional<ToneMap> tonemap{};
  bool are_flags = false;  ///< Messages then say `--max-depth`, not `overrides.max_depth`.
  std::optional<spec::Camera> camera{};  ///< The whole view. `from`, `at` and `vfov` then apply.
};

/// Spheres, from arrays that need only last until `Scene::add` returns.
struct Particles {
  std::span<const float> positions{};  ///< X, y and z of each.
  std::optional<float> radius{};       ///< For all. With no `radii` either, from their spacing.
  std::span<const float> radii{};      ///< One each. Zero hides a particle.
  std::span<const float> colors{};     ///< Linear red, green and blue of each, from 0 to 1; matte.
  std::string material{};  ///< In place of `colors`: a name in the scene, or JSON in braces.
  bool movable = false;    ///< By `Session::move`. They then get a BVH of their own.
};

/// Names particles that were added to a scene, in that scene, its copies and their sessions.
struct ParticlesId {
  uint32_t index;
};

/// Triangles, likewise.
struct Mesh {
  std::span<const float> positions{};   ///< X, y and z of each vertex.
  std::span<const uint32_t> indices{};  ///< Three to a triangle, anticlockwise from outside.
  std::span<const float> normals{};     ///< X, y and z of each vertex, of any length.
  std::span<const float> uvs{};         ///< Texture coordinates u and v of each vertex.
  std::span<const float> colors{};      ///< Of each vertex, as for particles.
  std::string material{};               ///< As for particles.
};

/// A validated scene. Everything here throws `Error`.
class Scene {
 public:
  /// A scene in JSON, or a bare mesh or particle file, which is framed and lit.
  static Scene load(const std::filesystem::path& path, const Overrides& overrides = {});

  /// A scene from JSON text. The files it names are relative to `folder`.
  static Scene parse(std::string_view json, const std::filesystem::path& folder = {},
                     const Overrides& overrides = {});

  /// An empty one, with the format's defaults.
  Scene();

  Scene(const Scene& other);
  Scene(Scene&& other) noexcept;
  Scene& operator=(Scene other) noexcept;
  ~Scene();

  /// Copies an object in, or throws and leaves the scene as it was. A camera that has no position
  /// frames it with the rest.
  ParticlesId add(const Particles& particles);
  void add(const Mesh& mesh);

  /// What was missing or ignored in its files.
  [[nodiscard]] std::vector<std::string> warnings() const;

  /// Opaque.
  struct State;

 private:
  friend class SceneBuilder;
  friend State& state_of(const Scene& scene);

  explicit Scene(State state);

  std::unique_ptr<State> state_;
};

}  // namespace raykiln
