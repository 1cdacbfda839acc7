#pragma once

#include <bit>

#include "raykiln/geometry/surface.h"

namespace raykiln {

enum class Filter : uint8_t { bilinear, nearest };

/// A picture that repeats over the texture coordinates, with v = 0 at its bottom.
struct ImageTexture {
  /// `bytes`: a table of the 256 linear values, then one word of R, G and B for each texel.
  /// `floats`: three linear words for each texel. Rows run from the top.
  enum class Layout : uint8_t { bytes, floats };

  uint64_t first_word;
  uint32_t width, height;
  Layout layout;
  Filter filter;

  [[nodiscard]] RAYKILN_HD Rgb value(const TexturePoint& at, const uint32_t* words) const {
    const float x = (at.uv.x - std::floor(at.uv.x)) * static_cast<float>(width);
    const float y = (at.uv.y - std::floor(at.uv.y)) * static_cast<float>(height);
    if (filter == Filter::nearest) return texel(std::floor(x), std::floor(y), words);
    const float left = std::floor(x - 0.5F);
    const float bottom = std::floor(y - 0.5F);
    const auto along_row = [&](float row) {
      return lerp(texel(left, row, words), texel(left + 1, row, words), x - 0.5F - left);
    };
    return lerp(along_row(bottom), along_row(bottom + 1), y - 0.5F - bottom);
  }

 private:
  /// For whole numbers from -1 to the side's length.
  RAYKILN_HD static uint32_t wrap(float index, uint32_t side) {
    if (index < 0) return side - 1;
    return index < static_cast<float>(side) ? static_cast<uint32_t>(index) : 0;
  }

  [[nodiscard]] RAYKILN_HD Rgb texel(float x, float y, const uint32_t* words) const {
    const uint64_t index = uint64_t{height - 1 - wrap(y, height)} * width + wrap(x, width);
    const auto real = [&](uint64_t word) { return std::bit_cast<float>(words[first_word + word]); };
    if (layout == Layout::floats)
      return {real(3 * index), real(3 * index + 1), real(3 * index + 2)};
    const uint32_t packed = words[first_word + 256 + index];
    return {real(packed & 255), real(packed >> 8 & 255), real(packed >> 16)};
  }
};

}  // namespace raykiln
