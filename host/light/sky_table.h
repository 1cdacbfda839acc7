#pragma once

#include <optional>
#include <vector>

#include "physics/light/environment.h"

namespace raykiln {

struct SkyTable {
  EnvironmentLight light;
  double irradiance;  ///< Roughly, of the part that it samples.
};

/// Appends the table for sampling a map to the words that hold the map. It covers only what is
/// brighter than the mean, and scattering finds the rest (Karlík et al. 2019); so an even map has
/// none.
std::optional<SkyTable> build_sky_table(const EnvironmentMap& map, std::vector<uint32_t>& words);

}  // namespace raykiln
