#include "host/image/compare.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>

#include "host/image/display.h"

namespace raykiln {
namespace {

/// NaN becomes infinity, which no tolerance passes.
Vec3d absolute_error(Rgb a, Rgb b) {
  const Vec3d error = abs(a.as<double>() - b.as<double>());
  return std::isnan(error.x + error.y + error.z) ? Vec3d::all(infinity) : error;
}

double largest(Vec3d error) { return std::max({error.x, error.y, error.z}); }

/// The differences over a region. If both images estimate the same picture in the same way, those
/// are independent and symmetric about zero, and by Hoeffding's inequality their sum exceeds
/// z·sqrt(sum of squares) with probability under 2·exp(-z²/2), however heavy their tails.
class Drift {
 public:
  void add(Rgb a, Rgb b) {
    const Vec3d difference = a.as<double>() - b.as<double>();
    sum_ += difference;
    squares_ += difference * difference;
    magnitude_ += abs(a.as<double>());
  }

  [[nodiscard]] bool is_noise(double z) const {
    constexpr double rounding = 1e-4;  // Devices may round differently, and all in one direction.
    return std::ranges::all_of(std::array{0, 1, 2}, [&](int channel) {
      return std::isfinite(squares_[channel]) &&
             std::abs(sum_[channel]) <=
                 z * std::sqrt(squares_[channel]) + rounding * magnitude_[channel];
    });
  }

 private:
  Vec3d sum_{}, squares_{}, magnitude_{};
};

}  // namespace

void DifferenceMeter::add(std::span<const Rgb> a, std::span<const Rgb> b) {
  for (size_t i = 0; i < a.size(); ++i) {
    const Vec3d error = absolute_error(a[i], b[i]);
    squares_ += dot(error, error);
    if (largest(error) > largest_) {
      largest_ = largest(error);
      largest_at_ = pixels_ + i;
    }
  }
  pixels_ += a.size();
}

Difference DifferenceMeter::result() const {
  return {std::sqrt(squares_ / static_cast<double>(3 * pixels_)), largest_, largest_at_};
}

std::vector<Rgb> heat_map(std::span<const LayerPair> layers, double white_at) {
  std::vector<Rgb> map(layers.front().a.size());
  tbb::parallel_for(size_t{0}, map.size(), [&](size_t i) {
    double error = 0;
    for (const auto& [a, b] : layers) error = std::max(error, largest(absolute_error(a[i], b[i])));
    if (error == 0) return;
    // The root keeps small errors visible beside one large one.
    const float heat = error >= white_at ? 3 : 3 * static_cast<float>(std::sqrt(error / white_at));
    const auto ramp = [](float level) { return to_linear(clamp(level, 0, 1), Transfer::srgb); };
    map[i] = {ramp(heat), ramp(heat - 1), ramp(heat - 2)};
  });
  return map;
}

bool agree_within_noise(const Image& a, const Image& b) {
  constexpr uint32_t block_side = 16;
  constexpr double false_alarm_rate = 1e-6;
  const uint32_t blocks_across = divide_rounding_up(a.size.width, block_side);
  std::vector<Drift> regions(size_t{blocks_across} * divide_rounding_up(a.size.height, block_side));
  Drift whole;
  for (uint32_t y = 0; y < a.size.height; ++y) {
    for (uint32_t x = 0; x < a.size.width; ++x) {
      regions[size_t{y / block_side} * blocks_across + x / block_side].add(a.at(x, y), b.at(x, y));
      whole.add(a.at(x, y), b.at(x, y));
    }
  }
  regions.push_back(whole);
  const auto tests = static_cast<double>(3 * regions.size());
  const double z = std::sqrt(2 * std::log(2 * tests / false_alarm_rate));
  return std::ranges::all_of(regions, [z](const Drift& drift) { return drift.is_noise(z); });
}

}  // namespace raykiln
