#pragma once

#include <exception>
#include <optional>

#include "host/render/piece.h"
#include "physics/transport/launch.h"

namespace raykiln {

/// How many samples each pixel is to have.
struct Goal {
  uint32_t samples = 0;
  /// If not, they are whole groups, and the sums are kept for more. Checkpoints store this layout.
  uint32_t is_final = 1;
};

/// How many `GroupSum` slots a worker wants in its next launch.
struct Appetite {
  uint32_t slots;
  uint32_t least;  ///< Fewer would leave its device partly idle.
};

/// One launch's work, with all that it needs, so that any worker on any machine can do it.
struct Task {
  Piece earlier;
  Tile tile;
  Goal goal;
};

struct Outcome {
  Piece piece;
  Counters counters;
};

/// Where workers get their tasks: this process's dispatcher, or another rank's.
class TaskSource {
 public:
  TaskSource() = default;
  TaskSource(const TaskSource&) = delete;
  TaskSource& operator=(const TaskSource&) = delete;
  virtual ~TaskSource() = default;

  /// Waits for a task. Nothing once the render is over.
  virtual std::optional<Task> take(Appetite appetite) = 0;

  virtual void deliver(Outcome outcome) = 0;

  /// Ends the render.
  virtual void fail(std::exception_ptr error) = 0;
};

}  // namespace raykiln
