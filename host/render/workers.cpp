#include "host/render/workers.h"

#include <tbb/task_arena.h>

#include "host/render/pace.h"
#include "host/render/perform_task.h"
#include "host/system/stopwatch.h"

namespace raykiln {
namespace {

void work_for(TaskSource& source, Backend& backend) {
  Pace pace(backend.launch_slots());
  while (const std::optional<Task> task = source.take(pace.work_size())) {
    const Stopwatch watch;
    auto [outcome, slots] = perform_task(*task, backend);
    pace.record(slots, watch.seconds());
    source.deliver(std::move(outcome));
  }
}

}  // namespace

std::jthread start_thread(TaskSource& source, std::function<void()> work) {
  const auto reporting = [&source](const auto& action) {
    try {
      action();
    } catch (...) {
      source.fail(std::current_exception());
    }
  };
  std::jthread thread;
  reporting([&] { thread = std::jthread(reporting, std::move(work)); });
  return thread;
}

std::vector<std::jthread> start_workers(const Backends& backends, TaskSource& source) {
  const int concurrency = tbb::this_task_arena::max_concurrency();
  std::vector<std::jthread> threads;
  threads.reserve(backends.size());
  for (const std::unique_ptr<Backend>& backend : backends) {
    threads.push_back(start_thread(source, [&backend, &source, concurrency] {
      tbb::task_arena(concurrency).execute([&] { work_for(source, *backend); });
    }));
  }
  return threads;
}

}  // namespace raykiln
