#pragma once

#include <cstdint>

#include "physics/portable.h"

// The closed shapes of one glass are one body, so a face that lies inside another of them is no
// surface. These are enums because GCC vectorises no loop that copies them as classes.

namespace raykiln {

/// One more than the index of the glass's material, above `Interior`'s count. Sheets and open
/// meshes have none.
enum class Body : uint32_t { none };  // NOLINT(performance-enum-size)

/// The outermost `Body` that a path is in, plus the number of its shapes around the path.
enum class Interior : uint32_t { outside };  // NOLINT(performance-enum-size)

/// Enough for that number, as entering each shape takes a segment.
inline constexpr uint32_t interior_count_bits = 14;
inline constexpr uint32_t max_bodies = (1U << (32 - interior_count_bits)) - 1;

inline Body body_of(uint32_t material) { return Body{(material + 1) << interior_count_bits}; }

RAYKILN_HD uint32_t material_of(Interior interior) {
  return (static_cast<uint32_t>(interior) >> interior_count_bits) - 1;
}

RAYKILN_HD uint32_t shapes_around(Interior interior, Body body) {
  const uint32_t rest = static_cast<uint32_t>(interior) - static_cast<uint32_t>(body);
  return rest >> interior_count_bits == 0 ? rest : 0;
}

/// Whether a face has its own body on both sides.
RAYKILN_HD bool is_buried(Interior interior, Body body, bool is_front) {
  return shapes_around(interior, body) > (is_front ? 0U : 1U);
}

RAYKILN_HD Interior beyond_face(Interior interior, Body body, bool is_front) {
  const auto bits = static_cast<uint32_t>(interior);
  const uint32_t shapes = shapes_around(interior, body);
  const uint32_t step = shapes > 0 ? 1 : 0;
  const uint32_t entered = static_cast<uint32_t>(body) + (body != Body::none ? 1 : 0);
  const uint32_t deeper = interior == Interior::outside ? entered : bits + step;
  const uint32_t shallower = shapes == 1 ? 0 : bits - step;
  return Interior{is_front ? deeper : shallower};
}

}  // namespace raykiln
