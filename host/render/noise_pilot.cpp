#include "host/render/noise_pilot.h"

#include <tbb/parallel_for.h>

#include <atomic>

#include "host/file/source_file.h"
#include "host/render/noise_estimate.h"

namespace raykiln {
namespace {

/// Fewer would leave the edges that a pilot misses jagged.
constexpr uint32_t fewest_samples = 8;

/// Rounds up to two significant bits, as pixels with the same count share their launches.
uint32_t rounded_count(double samples, uint32_t cap) {
  if (!(samples < cap)) return cap;
  if (samples <= fewest_samples) return std::min(fewest_samples, cap);
  const auto groups = static_cast<uint32_t>(std::ceil(samples / samples_per_group));
  const uint32_t step = std::max(std::bit_floor(groups) / 2, 1U);
  return static_cast<uint32_t>(std::min<uint64_t>(
      uint64_t{divide_rounding_up(groups, step)} * step * samples_per_group, cap));
}

}  // namespace

uint64_t plan_of(const RenderJob& job, const RenderOptions& options) {
  if (!options.noise) return 0;
  return digest_of(fmt::format("{} {} {}", *options.noise, job.spp, job.format.display.text()));
}

std::vector<Rect> noise_bands(const RenderJob& job) {
  const auto down = [](uint32_t x) { return x / noise_region_side * noise_region_side; };
  const auto up = [](uint32_t x, uint32_t most) {
    return std::min(divide_rounding_up(x, noise_region_side) * noise_region_side, most);
  };
  const Rect window = job.window;
  const uint32_t width = up(window.x + window.width, job.image.width) - down(window.x);
  const uint32_t bottom = up(window.y + window.height, job.image.height);
  const uint32_t rows = std::max(down((1U << 22) / width), noise_region_side);
  std::vector<Rect> bands;
  for (uint32_t y = down(window.y); y < bottom; y += rows)
    bands.push_back({down(window.x), y, width, std::min(rows, bottom - y)});
  return bands;
}

NoisePilot NoisePilot::run(const Pilot& pilot, Rect band, double noise) {
  const RenderJob& job = pilot.job;
  NoisePilot result{SampleMap(band, job.spp), {}};
  if (job.spp <= most_spp_without_pilot) return result;

  std::vector<Rect> open_regions;
  for_each_square(band, noise_region_side, [&](Rect region) { open_regions.push_back(region); });
  RenderPair pair{band, job.format.display};
  RenderConstants constants = job.constants;
  for (uint32_t samples = 4; !open_regions.empty(); samples *= 4) {
    pair.samples = samples;
    SampleMap pilot_map(band, 1);
    for (const Rect region : open_regions)
      for_each_square(region, SampleMap::cell_side, [&](Rect cell) {
        pilot_map.counts[pilot_map.cell_of({cell.x, cell.y})] = samples;
      });
    for (std::vector<Rgb>& image : pair.images) {
      constants.seed = digest_of(packed(constants.seed));
      image.resize(band.area());
      Film film(band);
      result.seconds +=
          pilot.run(film,
                    {.constants = constants,
                     .format = {.is_adaptive = true},
                     .goal = {samples},
                     .map = &pilot_map},
                    [&](const FilmSpan& span) {
                      std::memcpy(&image[span.first], span.bytes().data(), span.bytes().size());
                    });
      result.totals = result.totals + film.totals();
    }

    std::atomic<uint64_t> capped_pixels = 0;
    tbb::parallel_for(size_t{0}, open_regions.size(), [&](size_t i) {
      const std::vector<CellNeed> needs = estimate_needs(pair, open_regions[i], noise);
      double counts = 0;
      uint64_t capped_cells = 0;
      for (const auto [corner, need] : needs) {
        counts += result.map.counts[result.map.cell_of(corner)] = rounded_count(need, job.spp);
        capped_cells += need > 2.0 * job.spp ? 1 : 0;  // The estimates are generous.
      }
      // A longer pilot finds rarer paths, and is worth an eighth of the region's own samples.
      if (counts / static_cast<double>(needs.size()) >= 8.0 * 2 * 4 * samples) return;
      capped_pixels += open_regions[i].area() * capped_cells / needs.size();
      open_regions[i].width = 0;
    });
    result.capped_pixels += capped_pixels;
    std::erase_if(open_regions, [](Rect region) { return region.width == 0; });
  }
  return result;
}

}  // namespace raykiln
