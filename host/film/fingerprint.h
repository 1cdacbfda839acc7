#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "host/film/film_format.h"
#include "host/scene/scene.h"
#include "raykiln/render.h"

namespace raykiln {

/// Whatever affects a film's pixels. A checkpoint or another rank must have the same. Kept samples
/// are not tied to a count, nor to anything that is done with them afterwards.
class Fingerprint {
 public:
  Fingerprint(const SceneDescription& scene, Rect window, const RenderOptions& options,
              const FilmFormat& format, std::string_view backend);

  /// Lines of `name=value`, with none of the user's text. Checkpoints store them.
  [[nodiscard]] std::string text() const;

  /// In words, such as "spp 16, not 32"; empty if there are none.
  [[nodiscard]] std::string differences_of(std::string_view other_text) const;

  /// Whether the other differs only in having been on a GPU, where this one is on the CPU.
  [[nodiscard]] bool lacks_only_the_gpu_of(std::string_view other_text) const;

 private:
  struct Fact {
    std::string name, value;
    std::string if_absent{};  ///< What a checkpoint that is older than this fact stands for.
    std::string file{};       ///< If the value is its digest.
  };

  /// The facts that differ, each with the other's value.
  [[nodiscard]] std::vector<std::pair<Fact, std::string>> compare(
      std::string_view other_text) const;

  std::vector<Fact> facts_;
};

}  // namespace raykiln
