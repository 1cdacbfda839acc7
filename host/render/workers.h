#pragma once

#include <functional>
#include <thread>
#include <vector>

#include "host/backend/backend.h"
#include "host/render/recipe.h"
#include "host/render/task.h"

namespace raykiln {

/// If the work fails, or its thread cannot start, the source hears of it.
std::jthread start_thread(TaskSource& source, std::function<void()> work);

/// Starts a thread for each back end, which does tasks until the source has no more. Each may use
/// as many of TBB's threads as the caller can. The destructors wait for them.
std::vector<std::jthread> start_workers(const Backends& backends, const Recipe& recipe,
                                        TaskSource& source);

}  // namespace raykiln
