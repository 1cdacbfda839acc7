#pragma once

#include "host/image/image_writer.h"
#include "host/render/render_job.h"
#include "host/render/sample_budget.h"
#include "host/render/worker_pool.h"

namespace raykiln {

/// Runs small renders whose pixels are not the image's own, to learn about it.
struct Pilot {
  WorkerPool& pool;
  const RenderJob& job;
  std::function<void()> poll;  ///< Runs often, and may throw.

  /// Hands each of the film's finished spans to `take`, and returns the seconds that they took.
  double run(Film& film, const Round& round,
             const std::function<void(const FilmSpan&)>& take) const;

  /// What the job would cost, from every `row_step`th row. `file` is what it is encoded as.
  [[nodiscard]] Cost measure(uint32_t row_step, uint32_t spp, std::optional<ImageSpec> file) const;
};

}  // namespace raykiln
