#pragma once

#include <cstdint>

#include "physics/portable.h"

// The two libraries give the same bits, but their names clash in one translation unit.
#ifdef __CUDACC__
#define QUALIFIERS static RAYKILN_HD
#include <curand_kernel.h>
#else
#include <Random123/philox.h>
#endif

namespace raykiln {

/// The first word of the Philox4x32-10 stream for this seed and pixel. Every random number of the
/// pixel derives from it, so no state is stored and any pixel can be rendered anywhere.
RAYKILN_HD uint32_t pixel_key(uint64_t seed, uint64_t pixel) {
#ifdef __CUDACC__
  curandStatePhilox4_32_10_t state;
  curand_init(seed, pixel, 0, &state);
  return curand4(&state).x;
#else
  // cuRAND keeps its subsequence in the upper half of the counter.
  const auto low = [](uint64_t value) { return static_cast<uint32_t>(value); };
  const philox4x32_ctr_t counter{{0, 0, low(pixel), low(pixel >> 32)}};
  const philox4x32_key_t key{{low(seed), low(seed >> 32)}};
  return philox4x32(counter, key).v[0];
#endif
}

}  // namespace raykiln
