#include "host/image/display.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <bit>

namespace raykiln {

float to_linear(float encoded, Transfer transfer) {
  if (transfer != Transfer::srgb) return transfer == Transfer::gamma2 ? square(encoded) : encoded;
  return encoded <= 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
}

float from_linear(float linear, Transfer transfer) {
  if (transfer != Transfer::srgb) return transfer == Transfer::gamma2 ? std::sqrt(linear) : linear;
  return linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

ToneCurve Display::curve() const {
  ToneCurve curve{std::exp2(exposure), tone_map == ToneMap::neutral, {}, {}};
  for (size_t byte = 0; byte < 255; ++byte)
    curve.ends[byte] = to_linear((static_cast<float>(byte) + 0.5F) / 255, transfer);
  curve.ends.back() = infinity;
  uint8_t byte = 0;
  for (uint32_t bucket = 0; bucket < ToneCurve::buckets; ++bucket) {
    const auto least =
        std::bit_cast<float>(ToneCurve::darkest_bits + (bucket << ToneCurve::bucket_shift));
    if (least >= curve.ends[byte]) ++byte;
    curve.lower_bytes[bucket] = byte;
  }
  return curve;
}

std::string Display::text() const {
  return fmt::format("exposure {} {} {}", exposure,
                     tone_map == ToneMap::neutral ? "neutral" : "clamp",
                     std::array{"srgb", "gamma2", "linear"}.at(static_cast<size_t>(transfer)));
}

std::string to_bytes(std::span<const Rgb> pixels, const Display& display) {
  const ToneCurve curve = display.curve();
  std::string bytes(3 * pixels.size(), 0);
  tbb::parallel_for(size_t{0}, pixels.size(),
                    [&](size_t i) { curve.encode(pixels[i], &bytes[3 * i]); });
  return bytes;
}

}  // namespace raykiln
