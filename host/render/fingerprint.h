#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "host/image/pixel_type.h"
#include "host/scene/scene.h"
#include "raykiln/render.h"

namespace raykiln {

/// Whatever affects a render's pixels. A checkpoint or another rank must have the same.
class Fingerprint {
 public:
  Fingerprint(const SceneDescription& scene, Rect window, const std::optional<TimeLimit>& limit,
              PixelType type, std::string_view backend);

  /// Lines of `name=value`, with none of the user's text. Checkpoints store them.
  [[nodiscard]] std::string text() const;

  /// In words, such as "spp 16, not 32"; empty if there are none.
  [[nodiscard]] std::string differences_of(std::string_view other_text) const;

 private:
  struct Fact {
    std::string name, value;
    std::string file{};  ///< If the value is its digest.
  };

  std::vector<Fact> facts_;
};

}  // namespace raykiln
