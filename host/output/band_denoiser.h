#pragma once

#include <deque>
#include <functional>

#include "host/film/film_format.h"
#include "host/output/denoiser.h"
#include "raykiln/rect.h"

namespace raykiln {

/// Denoises an image as its pixels arrive, in overlapping bands of rows, so that memory does not
/// grow with its height. The bands follow from the size alone, and so does the result.
class BandDenoiser {
 public:
  /// `poll` runs often, and may throw.
  BandDenoiser(Denoiser& denoiser, const FilmFormat& format, Size size, std::function<void()> poll);

  /// What an image of this size would take, from a short trial.
  static double seconds_for(Size size, Denoiser& denoiser);

  /// Leaves out the bands that end by this pixel, and returns where the last of them ends.
  uint64_t skip_whole_bands(uint64_t pixel);

  /// The first pixel that it has yet to read.
  [[nodiscard]] uint64_t first_needed() const;

  /// Takes the next finished span, and hands any bands that it completes to `write`, in the
  /// output's type.
  void push(FilmSpan span, const std::function<void(const FilmSpan&)>& write);

  [[nodiscard]] double share_done() const {
    return static_cast<double>(done_) / static_cast<double>(size_.area());
  }
  [[nodiscard]] double seconds() const { return seconds_; }

 private:
  [[nodiscard]] std::vector<DevelopedPixel> gather(Rect tile) const;
  [[nodiscard]] std::string denoise_band(uint32_t bottom);

  Denoiser& denoiser_;
  FilmFormat format_;
  Size size_;
  std::function<void()> poll_;
  std::deque<FilmSpan> held_;
  uint32_t top_ = 0;  // Of the next band.
  uint64_t done_ = 0;
  double seconds_ = 0;
};

}  // namespace raykiln
