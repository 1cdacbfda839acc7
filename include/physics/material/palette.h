#pragma once

#include "physics/geometry/cutout.h"
#include "physics/registers.h"
#include "physics/texture/texture.h"

namespace raykiln {

/// What it takes to find a material input's colour at a hit. All the textures' kinds must be in
/// `Among`.
template <class Among = Texture::Kinds>
struct Palette {
  const Texture* textures;
  const uint32_t* words;
  const TriangleDetail* details;

  /// A texture leads to at most one other, so nested ones need a loop and no recursion.
  [[nodiscard]] RAYKILN_OUT_OF_LINE RAYKILN_HD Rgb color_at(TexturedColor input,
                                                            const TexturePoint& at) const {
    Rgb color = input.color;
    if constexpr (Among::size > 0) {
      while (input.is_textured()) {
        input = fetch(textures[input.texture]).template visit<Among>([&](const auto& texture) {
          return texture.color_at_point(at, words);
        });
        color *= input.color;
      }
    }
    return color;
  }

  /// The chance that a cutout is solid at a point.
  [[nodiscard]] RAYKILN_HD float coverage(const Mask& mask, const TexturePoint& at) const {
    const float opacity = color_at(mask.opacity, at).x;
    if (mask.cutoff == Mask::by_chance) return opacity;
    return opacity >= mask.cutoff ? 1 : 0;
  }

  /// The material of one kind with its textures' values at a point.
  template <class Kind>
  [[nodiscard]] RAYKILN_HD Kind apply(Kind material, const TexturePoint& at) const {
    if constexpr (HasInputs<Kind>) {
      material.for_each_input([&](TexturedColor& input) {
        if (input.is_textured()) input.color = color_at(input, at);
      });
    }
    return material;
  }
};

}  // namespace raykiln
