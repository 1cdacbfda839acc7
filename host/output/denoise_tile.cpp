#include "host/output/denoise_tile.h"

#include <tbb/parallel_for.h>

// The network makes errors of its own, which outweigh the noise in fine detail or after many
// samples. So each pixel moves only part of the way to its result: the share that leaves the least
// squared error, by Stein's unbiased estimate. That takes the noise's variance, and how much of the
// noise the network passes on. The film's deviations give the first. A second run, on colours that
// are nudged by those deviations, gives the second (Ramani, Blu and Unser 2008).

namespace raykiln {
namespace {

constexpr float nudge = 0.25F;

/// What a pixel says of the best share.
struct Evidence {
  double removed_noise = 0;   ///< The variance, less what the network passes on.
  double squared_change = 0;  ///< That the network makes.
  double variance = 0;
  double squared_contrast = 0;  ///< Among its neighbours.

  void add(const Evidence& other, double weight) {
    removed_noise += weight * other.removed_noise;
    squared_change += weight * other.squared_change;
    variance += weight * other.variance;
    squared_contrast += weight * other.squared_contrast;
  }

  [[nodiscard]] float best_share() const {
    // Noise that is small beside the image's own contrast comes from where in the pixel the samples
    // fall. Stratified samples converge so fast there that the deviation overstates it threefold.
    const double of_edges = 0.004 * squared_contrast;
    const double overstatement = 1 + 2 * of_edges / (of_edges + variance);
    const double best = removed_noise / overstatement / squared_change;
    return best > 0 ? static_cast<float>(std::min(best, 1.0)) : 0;
  }
};

/// A pixel of the network's result, among its eight neighbours.
struct Neighbourhood {
  Rgb least = Rgb::all(infinity), most{};

  Neighbourhood(std::span<const Rgb> image, Size size, uint32_t x, uint32_t y) {
    for (uint32_t row = y - std::min(y, 1U); row < std::min(y + 2, size.height); ++row) {
      for (uint32_t column = x - std::min(x, 1U); column < std::min(x + 2, size.width); ++column) {
        least = lesser(least, image[size_t{row} * size.width + column]);
        most = greater(most, image[size_t{row} * size.width + column]);
      }
    }
  }

  [[nodiscard]] bool is_beyond_white() const { return max_component(most) > 1; }
};

/// Pools the evidence around each point, on a coarse grid. Pixels beyond white are pooled apart, or
/// a lamp's large errors would decide for the wall around it.
class ShareGrid {
 public:
  static constexpr uint32_t cell_side = 8;
  static_assert(Denoiser::alignment % cell_side == 0);

  explicit ShareGrid(Size size)
      : columns_(divide_rounding_up(size.width, cell_side)),
        rows_(divide_rounding_up(size.height, cell_side)),
        cells_(size_t{columns_} * rows_) {}

  [[nodiscard]] uint32_t rows() const { return rows_; }

  void add(uint32_t x, uint32_t y, const Neighbourhood& around, const Evidence& evidence,
           double weight) {
    cells_[size_t{y / cell_side} * columns_ + x / cell_side][pool_of(around)].add(evidence, weight);
  }

  /// The best share at a pixel, from the cells within two of it, weighted by a tent.
  [[nodiscard]] float share_at(uint32_t x, uint32_t y, const Neighbourhood& around) const {
    const auto weight = [](uint32_t pixel, uint32_t cell) {
      return std::max(2 - std::abs((pixel + 0.5) / cell_side - (cell + 0.5)), 0.0);
    };
    const auto first_cell = [](uint32_t pixel) {
      return std::max(pixel + cell_side / 2, 2 * cell_side) / cell_side - 2;
    };
    Evidence total;
    for (uint32_t row = first_cell(y); row < std::min(first_cell(y) + 4, rows_); ++row) {
      for (uint32_t column = first_cell(x); column < std::min(first_cell(x) + 4, columns_);
           ++column) {
        total.add(cells_[size_t{row} * columns_ + column][pool_of(around)],
                  weight(x, column) * weight(y, row));
      }
    }
    return total.best_share();
  }

 private:
  static size_t pool_of(const Neighbourhood& around) { return around.is_beyond_white() ? 1 : 0; }

  uint32_t columns_, rows_;
  std::vector<std::array<Evidence, 2>> cells_;
};

/// The deviation, in the pixel's own hue.
Rgb deviation_of(const DevelopedPixel& pixel, Rgb color) {
  const float brightness = pixel.color.x + pixel.color.y + pixel.color.z;
  return brightness > 0 ? color * clamp(pixel.deviation / brightness, -1 / nudge, 1 / nudge)
                        : Rgb{};
}

}  // namespace

void denoise_tile(Denoiser& denoiser, Size size, float gain, std::span<DevelopedPixel> pixels,
                  const std::function<void(double)>& poll) {
  // Straight colours, so that an edge's keep in step with its alpha, which stays as it is.
  const auto exposed = [gain](const DevelopedPixel& pixel) {
    return lesser(gain * pixel.straight(pixel.color), Rgb::all(1e30F));
  };
  std::vector<Denoiser::Pixel> input(pixels.size());
  tbb::parallel_for(size_t{0}, pixels.size(), [&](size_t i) {
    const DevelopedPixel& pixel = pixels[i];
    const float share = pixel.alpha > 0 ? 1 / pixel.alpha : 0;
    input[i] = {
        exposed(pixel), lesser(share * pixel.guides.albedo.unpack(), Rgb::all(1)),
        greater(lesser(share * pixel.guides.unpacked_normal(), Vec3::all(1)), Vec3::all(-1))};
  });
  const std::vector<Rgb> filtered =
      denoiser.filter(size, input, [&](double done) { poll(done / 2); });
  tbb::parallel_for(size_t{0}, pixels.size(), [&](size_t i) {
    input[i].color += nudge * deviation_of(pixels[i], input[i].color);
  });
  const std::vector<Rgb> nudged =
      denoiser.filter(size, input, [&](double done) { poll((1 + done) / 2); });

  ShareGrid grid(size);
  const auto for_each_pixel = [&](auto visit) {
    tbb::parallel_for(0U, grid.rows(), [&](uint32_t row) {
      for (uint32_t y = row * ShareGrid::cell_side;
           y < std::min((row + 1) * ShareGrid::cell_side, size.height); ++y) {
        for (uint32_t x = 0; x < size.width; ++x) visit(x, y, size_t{y} * size.width + x);
      }
    });
  };
  for_each_pixel([&](uint32_t x, uint32_t y, size_t i) {
    if (pixels[i].alpha == 0) return;
    const Rgb color = exposed(pixels[i]);
    const Neighbourhood around(filtered, size, x, y);
    const Vec3d deviation = deviation_of(pixels[i], color).as<double>();
    const Vec3d passed_on = (nudged[i] - filtered[i]).as<double>() / double{nudge};
    const Vec3d change = (filtered[i] - color).as<double>();
    const double weight = square(pixels[i].alpha / (1.0 + max_component(around.most)));
    const Vec3d contrast = (around.most - around.least).as<double>();
    grid.add(x, y, around,
             {dot(deviation, deviation - passed_on), dot(change, change), dot(deviation, deviation),
              dot(contrast, contrast)},
             weight);
  });
  for_each_pixel([&](uint32_t x, uint32_t y, size_t i) {
    const float share = grid.share_at(x, y, {filtered, size, x, y});
    if (share > 0)
      pixels[i].color = lerp(pixels[i].color, filtered[i] * (pixels[i].alpha / gain), share);
  });
}

}  // namespace raykiln
