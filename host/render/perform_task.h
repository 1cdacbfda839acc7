#pragma once

#include "host/backend/backend.h"
#include "host/film/task.h"

namespace raykiln {

struct PerformedTask {
  Outcome outcome;
  uint32_t slots;  ///< Its size, as a `WorkSize` counts.
};

/// Works out the launches that a task needs, and has the back end run them.
PerformedTask perform_task(const Task& task, Backend& backend);

}  // namespace raykiln
