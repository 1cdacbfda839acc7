#include "host/model/file_colors.h"

#include <tbb/parallel_for.h>

#include <array>
#include <utility>

#include "host/model/from_srgb.h"

namespace raykiln {

Rgb from_srgb_bytes(Vec3d encoded) {
  static const auto linear = [] {
    std::array<float, 256> values{};
    for (size_t i = 0; i < values.size(); ++i)
      values[i] = to_linear(static_cast<float>(i) / 255, Transfer::srgb);
    return values;
  }();
  const auto decode = [](double byte) {
    return linear[byte > 0 ? static_cast<size_t>(std::min(byte, 255.0)) : 0];
  };
  return {decode(encoded.x), decode(encoded.y), decode(encoded.z)};
}

bool FileColors::are_all_the_same() const {
  return std::ranges::adjacent_find(encoded_, std::not_equal_to{}) == encoded_.end();
}

void FileColors::add(Vec3d encoded) {
  const Vec3 color = encoded_.emplace_back(encoded.as<float>());
  if (!std::isfinite(color.x + color.y + color.z)) return;
  largest_ = std::max(largest_, max_component(color));
  are_whole_ =
      are_whole_ && color == Vec3{std::floor(color.x), std::floor(color.y), std::floor(color.z)};
}

void FileColors::pad_to(size_t count) { encoded_.resize(count, Vec3::all(infinity)); }

double FileColors::range() const {
  // Painted and baked colours may overshoot 1, but not far, and not in whole numbers alone.
  if (largest_ <= (are_whole_ ? 1.0F : 16.0F)) return 1;
  return largest_ <= 1023 ? 255 : 65535;
}

std::vector<PackedColor> FileColors::take() {
  const std::vector<Vec3> encoded = std::exchange(encoded_, {});
  const double full = range();
  std::vector<PackedColor> colors(encoded.size());
  tbb::parallel_for(size_t{0}, colors.size(), [&](size_t i) {
    const Vec3d value = encoded[i].as<double>();
    colors[i] = PackedColor::of(full == 255 && are_whole_ ? from_srgb_bytes(value)
                                                          : from_srgb(value / full));
  });
  return colors;
}

}  // namespace raykiln
