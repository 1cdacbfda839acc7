#pragma once

#include <bit>

#include "raykiln/texture/paint.h"
#include "raykiln/texture/texture_point.h"

namespace raykiln {

enum class Filter : uint8_t { bilinear, nearest };
enum class Wrap : uint8_t { repeat, clamp, mirror };

/// A picture over the texture coordinates, with v = 0 at its bottom.
struct ImageTexture {
  /// `bytes`: a table of the 256 linear values, then one word of R, G and B for each texel.
  /// `floats`: three linear words for each texel. Rows run from the top.
  enum class Layout : uint8_t { bytes, floats };

  uint64_t first_word = 0;
  uint32_t width = 0, height = 0;
  Layout layout = Layout::bytes;
  Filter filter = Filter::bilinear;
  Wrap wrap_u = Wrap::repeat, wrap_v = Wrap::repeat;

  [[nodiscard]] RAYKILN_HD Paint paint_at(const TexturePoint& at, const uint32_t* words) const {
    return {value(at.uv, words)};
  }

  [[nodiscard]] RAYKILN_HD Rgb value(Vec2 uv, const uint32_t* words) const {
    const float x = fold(uv.x, wrap_u) * static_cast<float>(width);
    const float y = fold(uv.y, wrap_v) * static_cast<float>(height);
    if (filter == Filter::nearest) return texel(std::floor(x), std::floor(y), words);
    const float left = std::floor(x - 0.5F);
    const float bottom = std::floor(y - 0.5F);
    const auto along_row = [&](float row) {
      return lerp(texel(left, row, words), texel(left + 1, row, words), x - 0.5F - left);
    };
    return lerp(along_row(bottom), along_row(bottom + 1), y - 0.5F - bottom);
  }

 private:
  /// Into [0, 1].
  RAYKILN_HD static float fold(float coordinate, Wrap wrap) {
    if (wrap == Wrap::clamp) return clamp(coordinate, 0, 1);
    if (wrap == Wrap::repeat) return coordinate - std::floor(coordinate);
    return 1 - std::abs(coordinate - 2 * std::floor(coordinate / 2) - 1);
  }

  /// For whole numbers from -1 to the side's length.
  RAYKILN_HD static uint32_t index_of(float index, uint32_t side, Wrap wrap) {
    if (index >= 0 && index < static_cast<float>(side)) return static_cast<uint32_t>(index);
    return (index < 0) == (wrap == Wrap::repeat) ? side - 1 : 0;
  }

  [[nodiscard]] RAYKILN_HD Rgb texel(float x, float y, const uint32_t* words) const {
    const uint64_t index =
        uint64_t{height - 1 - index_of(y, height, wrap_v)} * width + index_of(x, width, wrap_u);
    const auto real = [&](uint64_t word) { return std::bit_cast<float>(words[first_word + word]); };
    if (layout == Layout::floats)
      return {real(3 * index), real(3 * index + 1), real(3 * index + 2)};
    const uint32_t packed = words[first_word + 256 + index];
    return {real(packed & 255), real(packed >> 8 & 255), real(packed >> 16)};
  }
};

}  // namespace raykiln
