#include "host/render/first_look.h"

#include <numeric>

#include "host/system/stopwatch.h"

namespace raykiln {
namespace {

/// The same view of the job's window, in fewer pixels.
RenderConstants constants_for(const RenderJob& job, Size size) {
  RenderConstants constants = job.constants;
  Camera& camera = constants.camera;
  const float scale = static_cast<float>(job.window.width) / static_cast<float>(size.width);
  const float left = camera.first_sample.x + static_cast<float>(job.window.x);
  const float middle = camera.first_sample.y + 1 - static_cast<float>(job.window.y) -
                       0.5F * static_cast<float>(job.window.height);
  camera.first_sample = {left / scale, middle / scale + 0.5F * static_cast<float>(size.height) - 1};
  camera.tilt_per_pixel *= scale;
  camera.shift_per_pixel *= scale;
  constants.image_width = size.width;
  return constants;
}

/// Returns the strips' costs.
std::vector<double> look(const Pilot& pilot, Size size, uint32_t spp, Preview& preview) {
  constexpr uint32_t strips = 32;
  const PixelType type{true, {.alpha = pilot.job.format.type.layers.alpha}};
  Film film({0, 0, size.width, size.height});
  std::string pixels;
  std::vector<double> seconds;
  std::vector<double> rays;
  for (uint32_t strip = 1; strip <= strips; ++strip) {
    const RenderTotals before = film.totals();
    seconds.push_back(pilot.run(
        film, {constants_for(pilot.job, size), {type}, {spp}, size.area() * strip / strips},
        [&](const FilmSpan& span) { pixels += span.bytes(); }));
    const RenderTotals after = film.totals();
    // A camera's ray costs less than the others.
    rays.push_back(static_cast<double>(after.counters.rays - before.counters.rays) -
                   0.6 * static_cast<double>(after.paths - before.paths));
  }
  preview.show_look(size, pixels, type);
  // Strips that are over in a moment measure little but overhead.
  return std::reduce(seconds.begin(), seconds.end()) > strips * 0.004 ? seconds : rays;
}

}  // namespace

std::vector<double> take_first_look(const Pilot& pilot, double image_spp, Preview& preview) {
  constexpr double first_deadline = 1.5;
  constexpr uint32_t most_spp = 64;
  const Stopwatch watch;
  const double affordable_paths = 0.02 * static_cast<double>(pilot.job.window.area()) * image_spp;
  uint32_t shrink = 16;
  uint32_t spp = 1;
  while (true) {
    const Size size{divide_rounding_up(preview.size().width, shrink),
                    divide_rounding_up(preview.size().height, shrink)};
    const Stopwatch step;
    std::vector<double> costs = look(pilot, size, spp, preview);
    // Each look takes four times the paths of the last.
    const bool is_last =
        spp == most_spp ||
        (shrink <= 4 && 4.0 * static_cast<double>(size.area()) * spp > affordable_paths);
    if (is_last || watch.seconds() + 4 * step.seconds() > first_deadline) preview.write();
    if (is_last) return costs;
    if (shrink > 1) {
      shrink /= 2;
    } else {
      spp *= 4;
    }
  }
}

}  // namespace raykiln
