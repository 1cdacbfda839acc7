#pragma once

#include "host/render/pilot.h"

// Adaptive sampling. A pixel that stopped when its own samples happened to agree would be too dark
// on average, since rare bright paths come late. So a pilot with other random numbers chooses every
// count, and its samples are thrown away (Kirk and Arvo 1991).

namespace raykiln {

/// The cap on samples where neither the scene nor its caller has given one.
inline constexpr uint32_t usual_cap_under_noise = 4096;

/// Under so low a cap, a pilot would cost more than it saves.
inline constexpr uint32_t most_spp_without_pilot = 16;

/// The digest of all that chooses a job's counts besides its scene; 0 if it is not adaptive.
uint64_t plan_of(const RenderJob& job, const RenderOptions& options);

/// The bands of the image that get a sample map each, from the top. They cover the job's window
/// with whole regions, so that a crop gets the counts of the full image.
std::vector<Rect> noise_bands(const RenderJob& job);

struct NoisePilot {
  SampleMap map;
  RenderTotals totals;
  double seconds = 0;
  uint64_t capped_pixels = 0;  ///< That would need more than the job's `spp`.

  /// Finds the counts that bring each tile of the band to this standard error.
  static NoisePilot run(const Pilot& pilot, Rect band, double noise);
};

}  // namespace raykiln
