#pragma once

#include <filesystem>
#include <optional>

#include "host/cli/command.h"
#include "host/scene/scene.h"

namespace raykiln {

/// The flags that override a scene file.
class SceneOptions {
 public:
  void add_to(CLI::App& command);

  /// Reads the scene and applies the flags.
  [[nodiscard]] SceneDescription load(const std::filesystem::path& path) const;

 private:
  [[nodiscard]] Size resized(Size size) const;

  std::optional<uint32_t> width_, height_, spp_, max_depth_;
  std::optional<uint64_t> seed_;
  std::optional<Vec3d> from_, at_;
  std::optional<double> vfov_;
};

void print_warnings(const SceneDescription& scene);

}  // namespace raykiln
