#pragma once

#include "raykiln/layers.h"

namespace raykiln {

/// How finished pixels lie in memory: each one's channels together, in the order of `Layers`.
/// Floats are linear, in the machine's byte order, and premultiplied by alpha. Bytes have been
/// through the `Display`, and their alpha is straight.
struct PixelType {
  bool is_float = false;
  Layers layers{};

  [[nodiscard]] uint32_t bytes() const { return layers.channels() * (is_float ? 4 : 1); }
};

}  // namespace raykiln
