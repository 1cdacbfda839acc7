#pragma once

#include <bit>

#include "physics/texture/texture_point.h"
#include "physics/texture/textured_color.h"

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

  [[nodiscard]] RAYKILN_HD TexturedColor color_at_point(const TexturePoint& at,
                                                        const uint32_t* words) const {
    return {value(at.uv, words)};
  }

  [[nodiscard]] RAYKILN_HD Rgb value(Vec2 uv, const uint32_t* words) const {
    const uint32_t* const first = words + first_word;
    const auto real = [](uint32_t word) { return std::bit_cast<float>(word); };
    const Span x = span_at(uv.x, width, wrap_u);
    const Span y = span_at(uv.y, height, wrap_v);
    if (layout == Layout::floats) {
      return blend(x, y, [&](uint64_t index) {
        const uint32_t* const texel = first + 3 * index;
        return Rgb{real(texel[0]), real(texel[1]), real(texel[2])};
      });
    }
    return blend(x, y, [&](uint64_t index) {
      const uint32_t texel = first[256 + index];
      return Rgb{real(first[texel & 255]), real(first[texel >> 8 & 255]), real(first[texel >> 16])};
    });
  }

 private:
  /// The texels on either side of a coordinate, and the second one's share.
  struct Span {
    uint32_t low, high;
    float share;
  };

  [[nodiscard]] RAYKILN_HD Span span_at(float coordinate, uint32_t side, Wrap wrap) const {
    const float place =
        fold(coordinate, wrap) * static_cast<float>(side) - (filter == Filter::bilinear ? 0.5F : 0);
    const float low = std::floor(place);
    // From -1 to the side's length.
    const auto index = static_cast<int32_t>(low);
    const auto within = [&](int32_t any) {
      const uint32_t outside = (any < 0) == (wrap == Wrap::repeat) ? side - 1 : 0;
      return static_cast<uint32_t>(any) < side ? static_cast<uint32_t>(any) : outside;
    };
    return {within(index), within(index + 1), place - low};
  }

  /// Into [0, 1].
  RAYKILN_HD static float fold(float coordinate, Wrap wrap) {
    if (wrap == Wrap::clamp) return clamp(coordinate, 0, 1);
    if (wrap == Wrap::repeat) return coordinate - std::floor(coordinate);
    return 1 - std::abs(coordinate - 2 * std::floor(coordinate / 2) - 1);
  }

  template <class Texel>
  [[nodiscard]] RAYKILN_HD Rgb blend(Span x, Span y, Texel texel) const {
    const auto start_of = [this](uint32_t row) { return uint64_t{height - 1 - row} * width; };
    const auto along = [&](uint32_t row) {
      return lerp(texel(start_of(row) + x.low), texel(start_of(row) + x.high), x.share);
    };
    if (filter == Filter::nearest) return texel(start_of(y.low) + x.low);
    return lerp(along(y.low), along(y.high), y.share);
  }
};

}  // namespace raykiln
