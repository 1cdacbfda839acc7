#pragma once

#include "raykiln/geometry/cutout.h"
#include "raykiln/texture/texture.h"

namespace raykiln {

/// What it takes to find a paint's colour at a hit.
struct Palette {
  const Texture* textures;
  const uint32_t* words;
  const TriangleDetail* details;

  /// A texture leads to at most one other, so nested ones need a loop and no recursion.
  [[nodiscard]] RAYKILN_OUT_OF_LINE RAYKILN_HD Rgb color_at(Paint paint,
                                                            const TexturePoint& at) const {
    Rgb color = paint.color;
    while (paint.is_textured()) {
      paint = textures[paint.texture].visit(
          [&](const auto& texture) { return texture.paint_at(at, words); });
      color *= paint.color;
    }
    return color;
  }

  /// The chance that a cutout is solid where a ray hits its triangle.
  [[nodiscard]] RAYKILN_HD float coverage(const Cutout& cutout, const Ray& ray) const {
    const float opacity = color_at(cutout.mask.opacity, texture_point(cutout, {}, ray, details)).x;
    if (cutout.mask.cutoff == Mask::by_chance) return opacity;
    return opacity >= cutout.mask.cutoff ? 1 : 0;
  }

  /// The material of one kind with its textures' values at a point.
  template <class Kind>
  [[nodiscard]] RAYKILN_HD Kind apply(Kind material, const TexturePoint& at) const {
    if constexpr (HasPaints<Kind>) {
      material.for_each_paint([&](Paint& paint) {
        if (paint.is_textured()) paint.color = color_at(paint, at);
      });
    }
    return material;
  }
};

}  // namespace raykiln
