#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "physics/transport/launch.h"

namespace raykiln {

/// No tile is larger.
inline constexpr uint32_t max_tile_pixels = 1U << 20;

inline uint64_t largest_tile(uint64_t image_pixels) {
  return std::min<uint64_t>(image_pixels, max_tile_pixels);
}

/// The sums and means of the largest tile.
inline uint64_t tile_bytes(uint64_t image_pixels) {
  return largest_tile(image_pixels) * (sizeof(PixelSum) + sizeof(Rgb));
}

/// How many `GroupSum` slots a back end wants in one launch.
struct LaunchSlots {
  uint32_t least;  ///< Enough to keep the device busy, before its speed is known.
  uint32_t most;   ///< What its buffers hold.
};

/// Adds a range of samples to a tile. Everything else about a render is written once, above this.
/// Any one thread at a time may call it.
class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  [[nodiscard]] virtual LaunchSlots launch_slots() const = 0;

  /// `earlier` holds the tile's sums of the samples before the launch's, or nothing if there are
  /// none. The launch must fit in `launch_slots().most`.
  virtual Counters trace(const Launch& launch, std::span<const PixelSum> earlier) = 0;

  // The last launch's tile, with all its samples so far.
  virtual void read_sums(std::span<PixelSum> sums) = 0;
  virtual void read_means(std::span<Rgb> means) = 0;
};

using Backends = std::vector<std::unique_ptr<Backend>>;

}  // namespace raykiln
