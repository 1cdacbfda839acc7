#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <optional>
#include <random>
#include <span>
#include <vector>

#include "physics/math/vector.h"

namespace raykiln::test {

/// Seeded uniform numbers in [0, 1) that owe nothing to the renderer's sampler.
class Uniform {
 public:
  explicit Uniform(uint32_t seed = 1) : engine_(seed) {}

  float operator()() { return static_cast<float>(engine_() >> 8) * 0x1p-24F; }
  float between(float low, float high) { return low + (high - low) * (*this)(); }
  Vec2 pair() { return {(*this)(), (*this)()}; }
  Vec3 point(float reach) {
    return {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
  }
  Vec3 direction() { return normalize(point(1)); }

 private:
  std::mt19937 engine_;
};

/// Pearson's test, at a level of about 1e-5. Cells that expect under five counts are pooled.
inline testing::AssertionResult passes_chi_square(std::span<const double> observed,
                                                  std::span<const double> expected) {
  double statistic = 0;
  double freedom = 0;
  double pooled_excess = 0;
  double pooled_expected = 0;
  for (size_t i = 0; i < observed.size(); ++i) {
    if (expected[i] < 5) {
      pooled_excess += observed[i] - expected[i];
      pooled_expected += expected[i];
    } else {
      statistic += square(observed[i] - expected[i]) / expected[i];
      ++freedom;
    }
  }
  statistic += square(pooled_excess) / std::max(pooled_expected, 5.0);
  // The cube root of a chi-square variable is nearly normal (Wilson and Hilferty 1931).
  const double variance = 2 / (9 * freedom);
  const double z = (std::cbrt(statistic / freedom) - (1 - variance)) / std::sqrt(variance);
  if (z < 4.3) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "chi-square " << statistic << " on " << freedom << " cells";
}

inline constexpr size_t chi_square_samples = 200'000;

inline size_t cell_along(double fraction, size_t cells) {
  return std::min(static_cast<size_t>(std::max(fraction, 0.0) * static_cast<double>(cells)),
                  cells - 1);
}

/// The share of a full turn about z.
inline double turn_of(Vec3 v) { return std::atan2(v.y, v.x) / (2 * std::numbers::pi) + 0.5; }

/// Whether `sample` is uniform over the unit cube.
inline testing::AssertionResult fills_cube(const std::function<Vec3d()>& sample) {
  constexpr size_t side = 8;
  std::vector<double> observed(side * side * side);
  for (size_t i = 0; i < chi_square_samples; ++i) {
    const Vec3d p = sample();
    ++observed[(cell_along(p.x, side) * side + cell_along(p.y, side)) * side +
               cell_along(p.z, side)];
  }
  const double each = chi_square_samples / static_cast<double>(observed.size());
  return passes_chi_square(observed, std::vector(observed.size(), each));
}

/// A pdf with sharp edges needs a finer quadrature, or fewer samples to notice its error.
struct Effort {
  size_t samples = chi_square_samples;
  size_t fine = 40;  ///< Quadrature points along a cell's side.
};

inline constexpr size_t cells_per_side = 20;

/// How many of the samples fall in each cell of the sphere; the last count is of those that give
/// nothing.
inline std::vector<double> count_in_cells(const std::function<std::optional<Vec3>()>& sample,
                                          size_t samples) {
  constexpr size_t side = cells_per_side;
  std::vector<double> counts(side * side + 1);
  for (size_t i = 0; i < samples; ++i) {
    const auto v = sample();
    ++(v ? counts[cell_along((v->z + 1) / 2, side) * side + cell_along(turn_of(*v), side)]
         : counts.back());
  }
  return counts;
}

/// The counts that a pdf leads one to expect, with none in the last place.
inline std::vector<double> expect_in_cells(const std::function<float(Vec3)>& pdf, Effort effort) {
  constexpr size_t side = cells_per_side;
  const size_t fine = effort.fine;
  const auto steps = static_cast<double>(side * fine);
  std::vector<double> counts(side * side + 1);
  for (size_t i = 0; i < side * fine; ++i) {
    for (size_t j = 0; j < side * fine; ++j) {
      const double z = (static_cast<double>(i) + 0.5) / steps * 2 - 1;
      const double angle = ((static_cast<double>(j) + 0.5) / steps - 0.5) * 2 * std::numbers::pi;
      const double ring = std::sqrt(1 - z * z);
      counts[i / fine * side + j / fine] +=
          pdf(Vec3d{ring * std::cos(angle), ring * std::sin(angle), z}.as<float>()) * 4 *
          std::numbers::pi / square(steps) * static_cast<double>(effort.samples);
    }
  }
  return counts;
}

/// Whether unit directions from `sample` follow `pdf`. What that lacks of 1 is the chance that
/// `sample` gives nothing.
inline testing::AssertionResult follows_pdf(const std::function<std::optional<Vec3>()>& sample,
                                            const std::function<float(Vec3)>& pdf,
                                            Effort effort = {}) {
  const auto samples = static_cast<double>(effort.samples);
  const std::vector<double> observed = count_in_cells(sample, effort.samples);
  std::vector<double> expected = expect_in_cells(pdf, effort);
  expected.back() = samples - std::reduce(expected.begin(), expected.end());
  // Quadrature leaves a small remainder even where nothing is absorbed.
  if (std::abs(expected.back() - observed.back()) < 2e-3 * samples)
    expected.back() = observed.back();
  return passes_chi_square(observed, expected);
}

/// The same, for a pdf that is known only up to a constant.
inline testing::AssertionResult follows_shape(const std::function<std::optional<Vec3>()>& sample,
                                              const std::function<float(Vec3)>& shape,
                                              Effort effort = {}) {
  std::vector<double> expected = expect_in_cells(shape, effort);
  const double total = std::reduce(expected.begin(), expected.end());
  for (double& count : expected) count *= static_cast<double>(effort.samples) / total;
  return passes_chi_square(count_in_cells(sample, effort.samples), expected);
}

}  // namespace raykiln::test
