#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "raykiln/error.h"

namespace raykiln {

struct SceneDescription;

/// Settings that replace a scene's own. Messages name them as the command line does.
struct Overrides {
  std::optional<uint32_t> width, height;  ///< One alone keeps the aspect ratio.
  std::optional<uint32_t> spp, max_depth;
  std::optional<uint64_t> seed;
  std::optional<std::array<double, 3>> from, at;
  std::optional<double> vfov;
};

/// A validated scene. Everything here throws `Error`.
class Scene {
 public:
  /// A scene in JSON, or a bare mesh or particle file, which is framed and lit.
  static Scene load(const std::filesystem::path& path, const Overrides& overrides = {});

  Scene(const Scene& other);
  Scene(Scene&& other) noexcept;
  Scene& operator=(Scene other) noexcept;
  ~Scene();

  /// What was missing or ignored in its files.
  [[nodiscard]] std::vector<std::string> warnings() const;

  /// For raykiln's own use: the type's header is not installed.
  [[nodiscard]] SceneDescription& description() const { return *description_; }

 private:
  explicit Scene(SceneDescription description);

  std::unique_ptr<SceneDescription> description_;
};

}  // namespace raykiln
