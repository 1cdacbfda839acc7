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

class alignas(16) GroupSum {
 public:
  /// A sample that is not finite is counted and left out, so that it cannot spoil the pixel.
  /// Returns whether it was taken.
  RAYKILN_HD bool add_sample(Rgb sample) {
    const bool finite = std::abs(sample.x + sample.y + sample.z) < 2e37F;  // So is a group of them.
    radiance_ += Rgb{finite ? sample.x : 0, finite ? sample.y : 0, finite ? sample.z : 0};
    rejected_samples_ += finite ? 0 : 1;
    return finite;
  }

  [[nodiscard]] RAYKILN_HD Rgb radiance() const { return radiance_; }
  [[nodiscard]] RAYKILN_HD uint32_t rejected_samples() const { return rejected_samples_; }

 private:
  Rgb radiance_{};
  uint32_t rejected_samples_ = 0;
};

struct PixelSum {
  Vec3d radiance{};

  RAYKILN_HD void add(const GroupSum& group) { radiance += group.radiance().as<double>(); }

  [[nodiscard]] RAYKILN_HD Rgb mean(uint32_t samples) const {
    return (radiance / samples).as<float>();
  }
};

}  // namespace raykiln
