#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <type_traits>

#include "physics/portable.h"

// Ways to get values into a GPU's registers and keep them there. On the host they do nothing.

namespace raykiln {

#ifdef __CUDA_ARCH__

/// An object of the scene, in the widest loads that its alignment allows. nvcc would load each
/// field by itself where it is first used. Parts that are never used are still not loaded.
template <class T>
RAYKILN_HD T fetch(const T& object) {
  using Piece = std::conditional_t<alignof(T) >= 16, uint4,
                                   std::conditional_t<alignof(T) == 8, uint2, uint32_t>>;
  std::array<Piece, sizeof(T) / sizeof(Piece)> pieces;
#pragma unroll
  for (size_t i = 0; i < pieces.size(); ++i)
    pieces[i] = __ldg(reinterpret_cast<const Piece*>(&object) + i);
  return std::bit_cast<T>(pieces);
}

/// Stops nvcc from working a value out again on each turn of a loop.
RAYKILN_HD void pin(float& value) { asm volatile("" : "+f"(value)); }

#else

template <class T>
RAYKILN_HD const T& fetch(const T& object) {
  return object;  // NOLINT(bugprone-return-const-ref-from-parameter): the scene outlives its use.
}

RAYKILN_HD void pin(float& /*value*/) {}

#endif

}  // namespace raykiln
