#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "host/image/display.h"
#include "host/image/image.h"

namespace raykiln {

/// An image as its file holds it: R, G and B by rows from the top left, before any transfer curve.
struct Raster {
  Size size;
  uint32_t max_value = 0;  ///< Of `integers`. Zero if the file holds `floats`.
  std::vector<uint16_t> integers{};
  std::vector<Rgb> floats{};
  std::vector<uint16_t> alpha{};  ///< Of `integers`, and straight. Empty if the file has none.

  /// Adds samples of one byte or, above 255, of two with the high one first, as in PPM and PNG.
  /// Throws `InputError` for one above `max_value`.
  void append_samples(std::string_view bytes, bool has_alpha = false);

  /// A black image of bytes, for `draw`.
  static Raster to_draw_on(Size size) {
    return {size, 255, std::vector<uint16_t>(3 * size.area())};
  }

  /// Square roots keep dark colours apart, like sRGB, and are quick to take.
  static constexpr Transfer drawn_encoding = Transfer::gamma2;

  void draw(uint32_t x, uint32_t y, Rgb linear) {
    uint16_t* const samples = &integers[3 * (size_t{y} * size.width + x)];
    for (int i = 0; i < 3; ++i)
      samples[i] = static_cast<uint16_t>(std::lrint(255 * std::sqrt(clamp(linear[i], 0, 1))));
  }

  // With no `encoding` given, integers are sRGB and floats are linear.

  /// What each integer stands for.
  [[nodiscard]] std::vector<float> linear_values(std::optional<Transfer> encoding) const;
  [[nodiscard]] Image to_image(std::optional<Transfer> encoding = {}) const;

  /// Replaces `pixels` by the entries of `values` that the integers pick.
  void look_up(std::span<const float> values, std::vector<Rgb>& pixels) const;
};

}  // namespace raykiln
