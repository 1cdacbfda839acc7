#pragma once

#include <array>
#include <vector>

#include "host/film/sample_map.h"
#include "host/image/display.h"

namespace raykiln {

/// The noise level holds for each tile. Tiles learn from one another within a region.
inline constexpr uint32_t noise_tile_side = 16, noise_region_side = 64;

/// Calls `visit(square)` for the squares that cover `area`.
template <class Visit>
void for_each_square(Rect area, uint32_t side, Visit visit) {
  for (uint32_t y = 0; y < area.height; y += side) {
    for (uint32_t x = 0; x < area.width; x += side)
      visit(Rect{area.x + x, area.y + y, std::min(side, area.width - x),
                 std::min(side, area.height - y)});
  }
}

/// Two independent renders of a band, whose differences tell its noise.
struct RenderPair {
  Rect band;
  Display display;
  uint32_t samples = 0;  ///< In each.
  std::array<std::vector<Rgb>, 2> images{};
};

struct CellNeed {
  Pixel corner;
  double samples;
};

/// What the cells of a region need, for each of its tiles to have this standard error.
std::vector<CellNeed> estimate_needs(const RenderPair& pair, Rect region, double noise);

}  // namespace raykiln
