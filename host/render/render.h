#pragma once

#include <functional>
#include <span>

#include "host/backend/backend.h"
#include "host/image/image.h"

namespace raykiln {

struct RenderJob {
  Rect window;
  uint32_t spp;

  /// In double, as the largest jobs pass 2^64.
  [[nodiscard]] double paths() const { return static_cast<double>(window.area()) * spp; }
};

struct RenderTotals {
  uint64_t paths = 0;
  Counters counters;
  double seconds = 0;  ///< In the back end, without the time that observers took.
};

/// Hears of each launch. It may throw to end the render.
using ProgressObserver = std::function<void(const RenderTotals&)>;

/// Takes the window's finished rows, a band at a time from the top.
using BandObserver = std::function<void(std::span<const Rgb>)>;

/// Memory does not grow with the window's height or the number of samples.
RenderTotals render(Backend& backend, const RenderJob& job, const BandObserver& on_band,
                    const ProgressObserver& on_progress = {});

struct RenderedImage {
  Image image;
  RenderTotals totals;
};

RenderedImage render_image(Backend& backend, const RenderJob& job,
                           const ProgressObserver& on_progress = {});

}  // namespace raykiln
