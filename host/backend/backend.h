#pragma once

#include <algorithm>
#include <span>

#include "raykiln/transport/launch.h"

namespace raykiln {

/// No tile is larger. A row of the widest image fits.
inline constexpr uint32_t max_tile_pixels = 1U << 20;

/// The sums and means of the largest tile of an image with this many pixels.
inline uint64_t tile_bytes(uint64_t pixels) {
  return std::min<uint64_t>(pixels, max_tile_pixels) * (sizeof(PixelSum) + sizeof(Rgb));
}

/// How many `GroupSum` slots a back end wants in one launch.
struct LaunchSlots {
  uint32_t least;  ///< Enough to keep the device busy, before its speed is known.
  uint32_t most;   ///< What its buffers hold.
};

/// Adds ranges of samples to one rectangle of pixels at a time. Everything else about a render is
/// written once, above this.
class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  [[nodiscard]] virtual LaunchSlots launch_slots() const = 0;

  /// Sets the tile's sums to zero.
  virtual void start_tile(Rect tile) = 0;

  /// Ranges must come in order, and fit in `launch_slots().most`.
  virtual Counters add_samples(SampleRange samples) = 0;

  /// The tile's sums over `samples`, by rows.
  virtual void resolve(uint32_t samples, std::span<Rgb> means) = 0;
};

}  // namespace raykiln
