#pragma once

#include "physics/math/vector.h"

namespace raykiln {

/// A material's colour: a constant, times a texture if it has one.
struct TexturedColor {
  static constexpr uint32_t no_texture = ~0U;

  Rgb color{};
  uint32_t texture = no_texture;

  [[nodiscard]] RAYKILN_HD bool is_textured() const { return texture != no_texture; }
};

/// A material whose `for_each_input` hands its inputs to a visitor.
template <class M>
concept HasInputs =
    requires(M material, void (*visitor)(TexturedColor&)) { material.for_each_input(visitor); };

}  // namespace raykiln
