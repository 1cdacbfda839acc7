// Comparisons with images from independent renderers; see tests/reference/README.md.

#include "tests/support/every_backend.h"
#include "tests/support/files.h"
#include "tests/support/image_files.h"

namespace raykiln::test {
namespace {

/// How two images differ over some pixels, in one channel.
struct Discrepancy {
  double excess = 0;    ///< Of ours over theirs, summed.
  double variance = 0;  ///< Of that sum, from the noise of both images.
  double theirs = 0;    ///< Summed.
  double pixels = 0;

  /// What the noise can explain, but never more than `loosest` of the value, so that a noisy render
  /// cannot pass by its noise.
  [[nodiscard]] double allowance(double loosest) const {
    // Some 2,000 comparisons then fail by chance in under one run of a hundred.
    constexpr double deviations = 5.5;
    const double rounding = 2e-4 * theirs + 1e-6 * pixels;
    return std::min(deviations * std::sqrt(variance) + rounding, loosest * (theirs + pixels / 15));
  }
};

constexpr uint32_t block_side = 8;

/// Pixels' errors are independent, so the steps from each to the next measure the noise, while a
/// bias that they share cancels (von Neumann, 1941).
Discrepancy compare_block(const Image& ours, const Image& theirs, uint32_t left, uint32_t top,
                          int channel) {
  constexpr uint32_t pixels = block_side * block_side;
  Discrepancy found{.pixels = pixels};
  double previous = 0;
  for (uint32_t i = 0; i < pixels; ++i) {
    const uint32_t x = left + i % block_side;
    const uint32_t y = top + i / block_side;
    const double error = ours.at(x, y)[channel] - theirs.at(x, y)[channel];
    found.excess += error;
    found.theirs += theirs.at(x, y)[channel];
    if (i > 0) found.variance += square(error - previous) / 2 * pixels / (pixels - 1);
    previous = error;
  }
  return found;
}

testing::AssertionResult agrees_within_noise(const Image& ours, const Image& theirs) {
  if (ours.size != theirs.size) return testing::AssertionFailure() << "the sizes differ";
  const auto failure = [](const Discrepancy& found, double loosest) {
    return testing::AssertionFailure() << "the mean is off by " << found.excess / found.pixels
                                       << ", past " << found.allowance(loosest) / found.pixels;
  };
  constexpr double loosest_for_a_block = 0.03;
  constexpr double loosest_for_all = 0.002;
  for (int channel = 0; channel < 3; ++channel) {
    Discrepancy all;
    for (uint32_t y = 0; y < ours.size.height; y += block_side) {
      for (uint32_t x = 0; x < ours.size.width; x += block_side) {
        const Discrepancy block = compare_block(ours, theirs, x, y, channel);
        if (!(std::abs(block.excess) <= block.allowance(loosest_for_a_block)))
          return failure(block, loosest_for_a_block) << ", at x " << x << ", y " << y;
        all = {all.excess + block.excess, all.variance + block.variance, all.theirs + block.theirs,
               all.pixels + block.pixels};
      }
    }
    if (!(std::abs(all.excess) <= all.allowance(loosest_for_all)))
      return failure(all, loosest_for_all) << ", over the whole image";
  }
  return testing::AssertionSuccess();
}

TEST_P(EveryBackend, ConvergedImagesMatchAnIndependentRenderer) {
  if (GetParam() == "thrust_host") GTEST_SKIP() << "its pixels are those of `reference`";
  for (const std::string name : {"checker", "cornell", "cornell_direct", "lamps", "materials",
                                 "mesh_under_map", "metal_under_map", "motion", "smoke"}) {
    const Image converged = read_image(reference_folder() / (name + ".pfm"));
    Image image = render(read_scene(reference_folder() / (name + ".json")));
    EXPECT_TRUE(agrees_within_noise(image, converged)) << name;

    for (Rgb& pixel : image.pixels) pixel = 1.004F * pixel;
    EXPECT_FALSE(agrees_within_noise(image, converged)) << name << " would pass if it were biased";
  }
}

}  // namespace
}  // namespace raykiln::test
