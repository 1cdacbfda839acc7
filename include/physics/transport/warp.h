#pragma once

#include <bit>
#include <concepts>
#include <cstdint>

#include "physics/portable.h"

namespace raykiln {

inline constexpr uint32_t warp_size = 32;

/// The threads that run the kernel in step: 32 lanes on a GPU, and one on the host. All lanes call
/// `ballot`, `sync` and `claim` together.
template <class W>
concept IsWarp = requires(W warp, uint32_t counter, uint64_t total) {
  { W::size } -> std::convertible_to<uint32_t>;
  { warp.lane() } -> std::same_as<uint32_t>;
  // Sets of lanes have one bit for each.
  { warp.lower_lanes() } -> std::same_as<uint32_t>;
  { warp.ballot(true) } -> std::same_as<uint32_t>;
  // Those that happen to run this instruction together, which may only guide the schedule.
  { warp.active_lanes() } -> std::same_as<uint32_t>;
  // Each lane then sees what the others have written.
  warp.sync();
  // Atomic additions: one for the warp, which returns the old value, and one for each lane.
  { warp.claim(counter, 1U) } -> std::same_as<uint32_t>;
  warp.add(total, 1U);
};

RAYKILN_HD uint32_t count_lanes(uint32_t lanes) {
#ifdef __CUDA_ARCH__
  return __popc(lanes);
#else
  return static_cast<uint32_t>(std::popcount(lanes));
#endif
}

/// A lane's place among those that want something, and their number.
struct Rank {
  uint32_t index, count;
};

template <IsWarp Warp>
RAYKILN_HD Rank rank_among(Warp warp, bool wants) {
  const uint32_t lanes = warp.ballot(wants);
  return {count_lanes(lanes & warp.lower_lanes()), count_lanes(lanes)};
}

}  // namespace raykiln
