#pragma once

#include "raykiln/math/tagged.h"
#include "raykiln/texture/checker.h"
#include "raykiln/texture/image.h"
#include "raykiln/texture/noise.h"
#include "raykiln/texture/uv.h"

namespace raykiln {

using Texture = Tagged<CheckerTexture, UvTexture, ImageTexture, NoiseTexture>;

/// A scene's textures, and the words of their images.
struct Palette {
  const Texture* textures;
  const uint32_t* words;

  /// A checker only chooses between paints, so nested ones need a loop and no recursion.
  [[nodiscard]] RAYKILN_OUT_OF_LINE RAYKILN_HD Rgb color_at(Paint paint, TexturePoint at) const {
    while (paint.is_textured()) {
      paint = textures[paint.texture].visit([&]<class Kind>(const Kind& texture) {
        if constexpr (std::same_as<Kind, CheckerTexture>) {
          return texture.paint_at(at.point);
        } else {
          return Paint{texture.value(at, words)};
        }
      });
    }
    return paint.color;
  }

  /// The material of one kind with its textures' values at a point.
  template <class Kind>
  [[nodiscard]] RAYKILN_HD Kind apply(Kind material, TexturePoint at) const {
    if constexpr (HasPaints<Kind>) {
      material.for_each_paint([&](Paint& paint) { paint.color = color_at(paint, at); });
    }
    return material;
  }
};

}  // namespace raykiln
