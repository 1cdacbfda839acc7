#include "host/render/noise_pilot.h"

#include <tbb/parallel_for.h>

#include <atomic>
#include <numeric>

#include "host/file/source_file.h"

namespace raykiln {
namespace {

constexpr uint32_t tile_side = 16;
constexpr uint32_t cell_side = SampleMap::cell_side;

/// Fewer would leave the edges that a pilot misses jagged.
constexpr uint32_t fewest_samples = 8;

/// Calls `visit(corner of a square, its size)` for the squares that cover `area`.
template <class Visit>
void for_each_square(Rect area, uint32_t side, Visit visit) {
  for (uint32_t y = 0; y < area.height; y += side) {
    for (uint32_t x = 0; x < area.width; x += side)
      visit(Rect{area.x + x, area.y + y, std::min(side, area.width - x),
                 std::min(side, area.height - y)});
  }
}

/// Rounds up to two significant bits, as pixels with the same count share their launches.
uint32_t rounded_count(double samples, uint32_t cap) {
  if (!(samples < cap)) return cap;
  if (samples <= fewest_samples) return std::min(fewest_samples, cap);
  const auto groups = static_cast<uint32_t>(std::ceil(samples / samples_per_group));
  const uint32_t step = std::max(std::bit_floor(groups) / 2, 1U);
  return static_cast<uint32_t>(std::min<uint64_t>(
      uint64_t{divide_rounding_up(groups, step)} * step * samples_per_group, cap));
}

/// An estimate of a variance.
struct Variance {
  double value = 0;
  double uncertainty = 0;  ///< The estimate's own variance.
};

/// Two independent renders of a band, whose differences tell its noise.
class RenderPair {
 public:
  RenderPair(Rect band, const Display& display)
      : band_(band), curve_(display.curve()), transfer_(display.transfer) {}

  std::array<std::vector<Rgb>, 2> images;

  /// Of one render's pixels in a cell, in display values.
  [[nodiscard]] Variance variance_in(Rect cell) const {
    Rgb mean{};
    for_each_pixel(
        cell, [&](Rgb a, Rgb b) { mean += (a + b) / (2.0F * static_cast<float>(cell.area())); });
    double sum = 0;
    double squares = 0;
    for_each_pixel(cell, [&](Rgb a, Rgb b) {
      // What is white in both stays white.
      const Rgb brightest = Rgb::all((curve_.is_neutral ? 8 : 1) / curve_.gain);
      const Rgb level = lesser(lesser(0.5F * (a + b), mean), 0.9F * brightest);
      const Rgb error = slope_at(level) * (a - b);
      double variance = 0;
      for (int channel = 0; channel < 3; ++channel)
        variance +=
            lesser(a, b)[channel] < brightest.x ? square(double{error[channel]}) / (2 * 3) : 0;
      sum += variance;
      squares += square(variance);
    });
    const auto pixels = static_cast<double>(cell.area());
    return {sum / pixels,
            std::max(squares / pixels - square(sum / pixels), 0.0) / std::max(pixels - 1, 1.0)};
  }

 private:
  template <class Visit>
  void for_each_pixel(Rect cell, Visit visit) const {
    for_each_square(cell, 1, [&](Rect pixel) {
      const size_t i = size_t{pixel.y - band_.y} * band_.width + pixel.x - band_.x;
      visit(images[0][i], images[1][i]);
    });
  }

  /// The noise of many samples is small, so it passes through the display's curve by its slope. The
  /// pilot's own would be clipped. The tone map's dark toe is left out, as it only hides noise.
  [[nodiscard]] Rgb slope_at(Rgb radiance) const {
    const auto slope = [this](float level) {
      const float exposed = curve_.gain * level + 1e-3F;
      const auto shown = [this](float x) {
        return from_linear(
            curve_.is_neutral && x > 0.8F ? neutral_tone_map(Rgb::all(x)).x + 0.04F : x, transfer_);
      };
      return curve_.gain * (shown(1.05F * exposed) - shown(exposed)) / (0.05F * exposed);
    };
    return {slope(radiance.x), slope(radiance.y), slope(radiance.z)};
  }

  Rect band_;
  ToneCurve curve_;
  Transfer transfer_;
};

/// The samples that each of a tile's cells needs. In proportion to their standard deviations, they
/// bring the tile to its error with the fewest in all.
std::vector<double> needs_in(Rect tile, const RenderPair& pair, uint32_t samples, double noise) {
  std::vector<Variance> cells;
  for_each_square(tile, cell_side, [&](Rect cell) { cells.push_back(pair.variance_in(cell)); });
  const auto mean_of = [&](auto term) {
    return std::transform_reduce(cells.begin(), cells.end(), 0.0, std::plus(), term) /
           static_cast<double>(cells.size());
  };
  const double variance = mean_of([](Variance cell) { return cell.value; });
  const double uncertainty = mean_of([](Variance cell) { return cell.uncertainty; });
  const double spread = mean_of([&](Variance cell) { return square(cell.value - variance); });
  // Where rare paths make the noise, cells differ only by chance, and the tile's mean is the better
  // guess for each. It is raised by its own standard error.
  const double tile_share = uncertainty < spread ? std::max(uncertainty / spread, 0.1) : 1;
  const double margin = std::sqrt(uncertainty / static_cast<double>(cells.size()));
  const auto deviation_of = [&](Variance cell) {
    return std::sqrt(samples * std::lerp(cell.value, variance + margin, tile_share));
  };
  const double scale = mean_of(deviation_of) / square(noise);
  std::vector<double> needs(cells.size());
  std::ranges::transform(cells, needs.begin(),
                         [&](Variance cell) { return scale * deviation_of(cell); });
  return needs;
}

}  // namespace

uint64_t plan_of(const RenderJob& job, const RenderOptions& options) {
  if (!options.noise) return 0;
  return digest_of(fmt::format("{} {} {}", *options.noise, job.spp, job.format.display.text()));
}

std::vector<Rect> noise_bands(const RenderJob& job) {
  const auto down = [](uint32_t x) { return x / tile_side * tile_side; };
  const auto up = [](uint32_t x, uint32_t most) {
    return std::min(divide_rounding_up(x, tile_side) * tile_side, most);
  };
  const Rect window = job.window;
  const uint32_t width = up(window.x + window.width, job.image.width) - down(window.x);
  const uint32_t bottom = up(window.y + window.height, job.image.height);
  const uint32_t rows = std::max(down((1U << 22) / width), tile_side);
  std::vector<Rect> bands;
  for (uint32_t y = down(window.y); y < bottom; y += rows)
    bands.push_back({down(window.x), y, width, std::min(rows, bottom - y)});
  return bands;
}

NoisePilot NoisePilot::run(const Pilot& pilot, Rect band, double noise) {
  const RenderJob& job = pilot.job;
  NoisePilot result{SampleMap(band, job.spp), {}};
  if (job.spp <= most_spp_without_pilot) return result;

  std::vector<Rect> open_tiles;
  for_each_square(band, tile_side, [&](Rect tile) { open_tiles.push_back(tile); });
  RenderPair pair(band, job.format.display);
  RenderConstants constants = job.constants;
  for (uint32_t samples = 4; !open_tiles.empty(); samples *= 4) {
    SampleMap pilot_map(band, 1);
    for (const Rect tile : open_tiles)
      for_each_square(tile, cell_side, [&](Rect cell) {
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
    tbb::parallel_for(size_t{0}, open_tiles.size(), [&](size_t i) {
      const Rect tile = open_tiles[i];
      const std::vector<double> needs = needs_in(tile, pair, samples, noise);
      double mean_count = 0;
      double mean_need = 0;
      auto need = needs.begin();
      for_each_square(tile, cell_side, [&](Rect cell) {
        const uint32_t count = result.map.counts[result.map.cell_of({cell.x, cell.y})] =
            rounded_count(*need, job.spp);
        mean_count += 1.0 * count / static_cast<double>(needs.size());
        mean_need += *need++ / static_cast<double>(needs.size());
      });
      // A longer pilot finds rarer paths, and is worth an eighth of the tile's own samples.
      if (mean_count >= 8.0 * 2 * 4 * samples) return;
      if (mean_need > 1.5 * job.spp) capped_pixels += tile.area();
      open_tiles[i].width = 0;
    });
    result.capped_pixels += capped_pixels;
    std::erase_if(open_tiles, [](Rect tile) { return tile.width == 0; });
  }
  return result;
}

}  // namespace raykiln
