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

  /// For a copy of the other's scene.
  ImageLibrary(const ImageLibrary& other, SceneDescription& scene)
      : scene_(scene), loaded_(other.loaded_) {}

  /// With no `encoding`, integer files are sRGB and float files linear. Alpha comes out as grey.
  Packed load(const std::filesystem::path& path, std::optional<Transfer> encoding,
              Part part = Part::color);
  Packed add(Raster raster, std::optional<Transfer> encoding, Part part = Part::color);

  /// Forgets the images that a `Rollback` has taken out of the scene.
  void forget_removed();

 private:
  SceneDescription& scene_;
  std::map<std::tuple<std::filesystem::path, std::optional<Transfer>, Part>, Packed> loaded_;
};

}  // namespace raykiln
