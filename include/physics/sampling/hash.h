#pragma once

#include <cstdint>

#include "physics/portable.h"

namespace raykiln {

/// One round of mixing: enough to derive a seed from one that is already random.
RAYKILN_HD uint32_t stir(uint32_t x) { return (x ^ x >> 15) * 0x735a2d97U; }

RAYKILN_HD uint32_t hash(uint32_t x) {
  const uint32_t mixed = stir(stir(x));
  return mixed ^ mixed >> 15;
}

}  // namespace raykiln
