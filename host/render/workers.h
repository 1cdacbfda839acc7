#pragma once

#include <functional>
#include <thread>
#include <vector>

#include "host/backend/backend.h"
#include "host/film/task.h"

namespace raykiln {

/// Where workers get their tasks: this process's pool, or another rank's.
class TaskSource {
 public:
  TaskSource() = default;
  TaskSource(const TaskSource&) = delete;
  TaskSource& operator=(const TaskSource&) = delete;
  virtual ~TaskSource() = default;

  /// Waits for a task. Nothing once the render is over.
  virtual std::optional<Task> take(WorkSize size) = 0;

  virtual void deliver(Outcome outcome) = 0;

  /// Ends the render.
  virtual void fail(std::exception_ptr error) = 0;
};

/// If the work fails, or its thread cannot start, the source hears of it.
std::jthread start_thread(TaskSource& source, std::function<void()> work);

/// Starts a thread for each back end, which does tasks until the source has no more. Each may use
/// as many of TBB's threads as the caller can. The destructors wait for them.
std::vector<std::jthread> start_workers(const Backends& backends, TaskSource& source);

}  // namespace raykiln
