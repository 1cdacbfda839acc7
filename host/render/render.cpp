#include "host/render/render.h"

#include <algorithm>
#include <vector>

#include "host/render/pace.h"
#include "host/stopwatch.h"

namespace raykiln {
namespace {

/// Cuts bands into tiles and tiles into launches.
class Scheduler {
 public:
  Scheduler(Backend& backend, uint32_t spp, const ProgressObserver& on_progress)
      : backend_(backend), spp_(spp), on_progress_(on_progress), pace_(backend.launch_slots()) {}

  void render_band(Rect band, std::span<Rgb> means) {
    for (uint32_t done = 0; done < means.size();) {
      const Rect tile = next_tile(band, done);
      render_tile(tile, means.subspan(done, tile.area()));
      done += tile.width * tile.height;
    }
  }

  [[nodiscard]] const RenderTotals& totals() const { return totals_; }

 private:
  /// Whole rows or part of one, so that a tile's pixels are consecutive in its band.
  [[nodiscard]] Rect next_tile(Rect band, uint32_t done) const {
    // Many samples of few pixels keep neighbouring threads on the same part of the scene.
    constexpr uint32_t ample_groups = 64;
    const uint32_t groups = std::min(divide_rounding_up(spp_, samples_per_group), ample_groups);
    const uint32_t pixels = std::max(pace_.slots() / groups, 1U);
    const uint32_t x = done % band.width;
    const uint32_t y = done / band.width;
    if (x > 0 || pixels < band.width)
      return {band.x + x, band.y + y, std::min(pixels, band.width - x), 1};
    return {band.x, band.y + y, band.width, std::min(pixels / band.width, band.height - y)};
  }

  void render_tile(Rect tile, std::span<Rgb> means) {
    Stopwatch watch;
    backend_.start_tile(tile);
    for (uint32_t done = 0; done < spp_;) {
      const uint64_t groups =
          std::max<uint64_t>(pace_.slots() / std::max<uint64_t>(tile.area(), 1), 1);
      const SampleRange samples{
          done, static_cast<uint32_t>(std::min<uint64_t>(done + groups * samples_per_group, spp_))};
      totals_.counters = totals_.counters + backend_.add_samples(samples);
      done = samples.end;
      if (done == spp_) backend_.resolve(spp_, means);

      const double seconds = watch.seconds();
      pace_.record(Launch{tile, samples}.slots(), seconds);
      totals_.paths += tile.area() * samples.size();
      totals_.seconds += seconds;
      if (on_progress_) on_progress_(totals_);
      watch = {};
    }
  }

  Backend& backend_;
  uint32_t spp_;
  const ProgressObserver& on_progress_;
  Pace pace_;
  RenderTotals totals_;
};

}  // namespace

RenderTotals render(Backend& backend, const RenderJob& job, const BandObserver& on_band,
                    const ProgressObserver& on_progress) {
  const Rect window = job.window;
  const uint32_t rows = std::clamp(max_tile_pixels / window.width, 1U, window.height);
  Scheduler scheduler(backend, job.spp, on_progress);
  std::vector<Rgb> means;
  for (uint32_t y = 0; y < window.height; y += rows) {
    const Rect band{window.x, window.y + y, window.width, std::min(rows, window.height - y)};
    means.resize(band.area());
    scheduler.render_band(band, means);
    on_band(means);
  }
  return scheduler.totals();
}

RenderedImage render_image(Backend& backend, const RenderJob& job,
                           const ProgressObserver& on_progress) {
  Image image{{job.window.width, job.window.height}, {}};
  image.pixels.reserve(job.window.area());
  const auto append = [&](std::span<const Rgb> band) {
    image.pixels.insert(image.pixels.end(), band.begin(), band.end());
  };
  const RenderTotals totals = render(backend, job, append, on_progress);
  return {std::move(image), totals};
}

}  // namespace raykiln
