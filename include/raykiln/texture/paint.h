#pragma once

#include "raykiln/math/vector.h"

namespace raykiln {

/// A material's colour: a constant, times a texture if it has one.
struct Paint {
  static constexpr uint32_t no_texture = ~0U;

  Rgb color{};
  uint32_t texture = no_texture;

  [[nodiscard]] RAYKILN_HD bool is_textured() const { return texture != no_texture; }
};

/// A material whose `for_each_paint` hands its paints to a visitor.
template <class M>
concept HasPaints =
    requires(M material, void (*visitor)(Paint&)) { material.for_each_paint(visitor); };

}  // namespace raykiln
