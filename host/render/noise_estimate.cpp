#include "host/render/noise_estimate.h"

#include <numeric>

namespace raykiln {
namespace {

/// An estimate of a variance.
struct Variance {
  double value = 0;
  double uncertainty = 0;  ///< The estimate's own variance.
};

class CellMeter {
 public:
  explicit CellMeter(const RenderPair& pair)
      : pair_(pair),
        gain_(std::exp2(pair.display.exposure)),
        is_neutral_(pair.display.tone_map == ToneMap::neutral) {}

  /// Of one sample of the cell's pixels, in display values.
  [[nodiscard]] Variance variance_in(Rect cell) const {
    Rgb mean{};
    for_each_pixel(
        cell, [&](Rgb a, Rgb b) { mean += (a + b) / (2.0F * static_cast<float>(cell.area())); });
    double sum = 0;
    double squares = 0;
    for_each_pixel(cell, [&](Rgb a, Rgb b) {
      // What is white in both stays white.
      const Rgb brightest = Rgb::all((is_neutral_ ? 8.0F : 1.0F) / gain_);
      const Rgb level = lesser(lesser(0.5F * (a + b), mean), 0.9F * brightest);
      const Rgb error = slope_at(level) * (a - b);
      double variance = 0;
      for (int channel = 0; channel < 3; ++channel)
        variance += lesser(a, b)[channel] < brightest.x
                        ? pair_.samples * square(double{error[channel]}) / (2 * 3)
                        : 0;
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
      const size_t i = size_t{pixel.y - pair_.band.y} * pair_.band.width + pixel.x - pair_.band.x;
      visit(pair_.images[0][i], pair_.images[1][i]);
    });
  }

  /// The noise of many samples is small, so it passes through the display's curve by its slope. The
  /// pilot's own would be clipped. The tone map's dark toe is left out, as it only hides noise.
  [[nodiscard]] Rgb slope_at(Rgb radiance) const {
    const auto slope = [this](float level) {
      const float exposed = gain_ * level + 1e-3F;
      const auto shown = [this](float x) {
        return from_linear(is_neutral_ && x > 0.8F ? neutral_tone_map(Rgb::all(x)).x + 0.04F : x,
                           pair_.display.transfer);
      };
      return gain_ * (shown(1.05F * exposed) - shown(exposed)) / (0.05F * exposed);
    };
    return {slope(radiance.x), slope(radiance.y), slope(radiance.z)};
  }

  const RenderPair& pair_;
  float gain_;
  bool is_neutral_;
};

template <class Term>
double mean_over(const std::vector<Variance>& parts, Term term) {
  return std::transform_reduce(parts.begin(), parts.end(), 0.0, std::plus(), term) /
         static_cast<double>(parts.size());
}

/// Some neighbouring parts, taken together. Where rare paths make the noise, parts differ only by
/// chance, and one that met none of them is no quieter than the others.
struct PooledVariance {
  Variance whole;
  double share_of_chance;  ///< In the differences between the parts.

  explicit PooledVariance(const std::vector<Variance>& parts) {
    const double mean = mean_over(parts, [](Variance part) { return part.value; });
    const double uncertainty = mean_over(parts, [](Variance part) { return part.uncertainty; });
    const double spread =
        mean_over(parts, [&](Variance part) { return square(part.value - mean); });
    whole = {mean, uncertainty / static_cast<double>(parts.size())};
    share_of_chance = uncertainty < spread ? uncertainty / spread : 1;
  }

  /// With a margin of one standard error.
  [[nodiscard]] double at_most() const { return whole.value + std::sqrt(whole.uncertainty); }
};

}  // namespace

std::vector<CellNeed> estimate_needs(const RenderPair& pair, Rect region, double noise) {
  const CellMeter meter(pair);
  std::vector<CellNeed> needs;
  std::vector<std::vector<Variance>> cells_by_tile;
  std::vector<Variance> tiles;
  for_each_square(region, noise_tile_side, [&](Rect tile) {
    std::vector<Variance>& cells = cells_by_tile.emplace_back();
    for_each_square(tile, SampleMap::cell_side, [&](Rect cell) {
      cells.push_back(meter.variance_in(cell));
      needs.push_back({{cell.x, cell.y}, 0});
    });
    tiles.push_back(PooledVariance(cells).whole);
  });

  const PooledVariance of_region(tiles);
  auto need = needs.begin();
  for (const std::vector<Variance>& cells : cells_by_tile) {
    const PooledVariance of_tile(cells);
    const double missed = square(of_region.share_of_chance) *
                          std::max(of_region.at_most() - of_tile.whole.value, 0.0);
    const auto deviation_of = [&](Variance cell) {
      return std::sqrt(missed + std::lerp(cell.value, of_tile.at_most(),
                                          std::max(of_tile.share_of_chance, 0.1)));
    };
    // Counts in proportion to the standard deviations reach the tile's error with the fewest in
    // all.
    const double scale = mean_over(cells, deviation_of) / square(noise);
    for (const Variance cell : cells) (need++)->samples = scale * deviation_of(cell);
  }
  return needs;
}

}  // namespace raykiln
