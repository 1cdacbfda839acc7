#pragma once

#include <vector>

#include "host/film/film_format.h"
#include "host/film/sample_map.h"
#include "physics/scene/scene.h"
#include "physics/transport/launch.h"

namespace raykiln {

/// How many samples each pixel is to have. Checkpoints store this layout.
struct Goal {
  uint32_t samples = 0;
  uint32_t is_final = 1;  ///< If not, the records are kept for more.
};

/// One sweep over a film, from its top.
struct Round {
  RenderConstants constants{};
  FilmFormat format{};
  Goal goal{};
  uint64_t end = ~uint64_t{0};     ///< The pixels from here on are left for another round.
  const SampleMap* map = nullptr;  ///< It may ask for fewer samples than the goal.
};

/// How many `GroupSum` slots a worker wants in its next task.
struct WorkSize {
  uint32_t slots;
  uint32_t least;  ///< Fewer would leave its device partly idle.
};

/// About a tenth of a second's work, with all that it needs, so that any worker on any machine can
/// do it.
struct Task {
  /// The part that is plain data.
  struct Order {
    RenderConstants constants;
    FilmFormat format;
    PixelSpan span;
    Goal goal;
  };

  Order order;
  FilmSpan earlier;
  std::vector<uint32_t> counts{};  ///< Of each pixel, from the round's map if it has one.
};

struct Outcome {
  FilmSpan span;
  uint64_t paths;
  Counters counters;
};

/// A task for the first pixels of `earlier`, which lie at `span`. `fair_share` is the most samples
/// in all that it should take on, so that all workers end together.
Task cut_task(const Round& round, FilmSpan earlier, PixelSpan span, WorkSize size,
              double fair_share);

}  // namespace raykiln
