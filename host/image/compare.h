#pragma once

#include <span>

#include "host/image/image.h"

// Both images must have the same size. All measures are on linear values.

namespace raykiln {

struct Difference {
  double rmse = 0;        ///< Infinite if either image holds a value that is not finite.
  double largest = 0;     ///< In any one channel.
  size_t largest_at = 0;  ///< A pixel's index.

  /// In decibels, for a peak of 1.
  [[nodiscard]] double psnr() const { return -20 * std::log10(rmse); }
};

/// Measures two images as their pixels arrive. How those are cut up changes nothing.
class DifferenceMeter {
 public:
  void add(std::span<const Rgb> a, std::span<const Rgb> b);
  [[nodiscard]] Difference result() const;

 private:
  double squares_ = 0;
  double largest_ = 0;
  size_t largest_at_ = 0;
  size_t pixels_ = 0;
};

/// The same pixels of one layer in two images. A layer of one channel is grey.
struct LayerPair {
  std::span<const Rgb> a, b;
};

/// Each pixel's largest error in any layer, from black through red and yellow to white at
/// `white_at`.
std::vector<Rgb> heat_map(std::span<const LayerPair> layers, double white_at);

/// Whether two renders with equal samples per pixel differ by noise alone, in every block and
/// channel and as a whole. Says no by chance less than once in a million.
bool agree_within_noise(const Image& a, const Image& b);

}  // namespace raykiln
