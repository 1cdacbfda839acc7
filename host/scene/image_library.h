#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "host/image/raster.h"
#include "host/scene/scene.h"

namespace raykiln {

/// Packs images into a scene's words, each file once: four bytes a texel for 8-bit files, else
/// twelve. Throws `InputError`.
class ImageLibrary {
 public:
  enum class Part : uint8_t { color, alpha, alpha_or_color };

  struct Packed {
    ImageTexture texture;
    float peak = 0;  ///< Its largest value.
  };

  explicit ImageLibrary(SceneDescription& scene) : scene_(scene) {}

  /// With no `encoding`, integer files are sRGB and float files linear. Alpha comes out as grey.
  Packed load(const std::filesystem::path& path, std::optional<Transfer> encoding,
              Part part = Part::color);
  Packed add(Raster raster, std::optional<Transfer> encoding, Part part = Part::color);

 private:
  SceneDescription& scene_;
  std::map<std::tuple<std::filesystem::path, std::optional<Transfer>, Part>, Packed> loaded_;
};

}  // namespace raykiln
