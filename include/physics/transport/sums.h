#pragma once

#include "physics/math/vector.h"

// A pixel's samples are summed in fixed groups by index, in float, and the groups are added in
// order, in double. Work is only ever split between groups, so no split changes a pixel.

namespace raykiln {

inline constexpr uint32_t samples_per_group = 16;

struct Counters {
  uint64_t rays = 0;
  uint64_t rejected_samples = 0;

  RAYKILN_HD friend Counters operator+(Counters a, Counters b) {
    return {a.rays + b.rays, a.rejected_samples + b.rejected_samples};
  }
};

/// Zero counts as one.
RAYKILN_HD bool is_power_of_two(uint32_t number) { return (number & (number - 1)) == 0; }

class alignas(16) GroupSum {
 public:
  /// A sample that is not finite is left out, so that it cannot spoil the pixel. Returns whether it
  /// was taken.
  RAYKILN_HD bool add_sample(Rgb sample, uint32_t index) {
    const float brightness = sample.x + sample.y + sample.z;
    const bool finite = std::abs(brightness) < 2e37F;  // So is a group of them.
    radiance_ += Rgb{finite ? sample.x : 0, finite ? sample.y : 0, finite ? sample.z : 0};
    recent_ = (is_power_of_two(index) ? 0 : recent_) + (finite ? brightness : 0);
    return finite;
  }

  [[nodiscard]] RAYKILN_HD Rgb radiance() const { return radiance_; }

  /// Red plus green plus blue, of its samples from the last power of two on.
  [[nodiscard]] RAYKILN_HD float recent() const { return recent_; }

 private:
  Rgb radiance_{};
  float recent_ = 0;
};

}  // namespace raykiln
