#pragma once

#include "physics/portable.h"
#include "raykiln/layers.h"

namespace raykiln {

/// How finished pixels lie in memory: each one's channels together, in the order of `Layers`.
/// Floats are linear, in the machine's byte order, and premultiplied by alpha. Bytes have been
/// through a `ToneCurve`, and their alpha is straight.
struct PixelType {
  bool is_float = false;
  Layers layers{};
  bool has_guides = false;  ///< Three more words follow a float pixel, for the denoiser.

  [[nodiscard]] RAYKILN_HD uint32_t bytes() const {
    return layers.channels() * (is_float ? 4 : 1) + (has_guides ? 12 : 0);
  }
};

}  // namespace raykiln
