#pragma once

#include <cstdint>

#include "physics/portable.h"

// The pieces of an Owen-scrambled Sobol sequence (Burley 2020, "Practical Hash-based Owen
// Scrambling"). A *mirrored* fraction has its most significant binary digit in bit 0, because that
// is the way a multiplication carries.

namespace raykiln {

RAYKILN_HD uint32_t reverse_bits(uint32_t x) {
#ifdef __CUDA_ARCH__
  return __brev(x);
#else
  x = (x & 0x55555555U) << 1 | (x >> 1 & 0x55555555U);
  x = (x & 0x33333333U) << 2 | (x >> 2 & 0x33333333U);
  x = (x & 0x0f0f0f0fU) << 4 | (x >> 4 & 0x0f0f0f0fU);
  return __builtin_bswap32(x);
#endif
}

/// Flips each digit by a hash of the seed and the digits before it. The constants are from
/// Vegdahl's "Building a Better LK Hash".
RAYKILN_HD uint32_t owen_scramble(uint32_t mirrored, uint32_t seed) {
  mirrored ^= mirrored * 0x3d20adeaU;
  mirrored += seed;
  mirrored *= seed >> 16 | 1;
  mirrored ^= mirrored * 0x05526c56U;
  mirrored ^= mirrored * 0x53a22864U;
  return mirrored;
}

/// The sequence's second coordinate, mirrored; the first, mirrored, is the index itself. The
/// generator matrix is Pascal's triangle modulo 2, which factors into five shifts.
RAYKILN_HD uint32_t sobol_second(uint32_t index) {
  index ^= index >> 1 & 0x55555555U;
  index ^= index >> 2 & 0x33333333U;
  index ^= index >> 4 & 0x0f0f0f0fU;
  index ^= index >> 8 & 0x00ff00ffU;
  return index ^ index >> 16;
}

/// In [0, 1): keeping 24 digits stops the float from rounding up to 1.
RAYKILN_HD float to_unit_interval(uint32_t mirrored) {
  return static_cast<float>(static_cast<int32_t>(reverse_bits(mirrored) >> 8)) * 0x1p-24F;
}

}  // namespace raykiln
