#include "host/render/workers.h"

#include <tbb/task_arena.h>

#include "host/render/pace.h"
#include "host/system/stopwatch.h"

namespace raykiln {
namespace {

class Worker {
 public:
  Worker(Backend& backend, const Recipe& recipe)
      : backend_(backend), recipe_(recipe), passes_(recipe.passes()) {}

  void work_for(TaskSource& source) {
    Pace pace(backend_.launch_slots());
    while (const std::optional<Task> task = source.take(pace.appetite())) {
      const Stopwatch watch;
      Outcome outcome = perform(*task);
      pace.record(launch_of(*task, Pass::light).slots(), watch.seconds());
      source.deliver(std::move(outcome));
    }
  }

 private:
  static Launch launch_of(const Task& task, Pass pass) {
    return {task.tile, {task.earlier.samples, task.goal.samples}, pass};
  }

  Outcome perform(const Task& task) {
    const bool finishes = task.goal.is_final != 0;
    const size_t pixels = task.tile.pixels;
    std::string bytes(finishes ? 0 : pixels * recipe_.sum_bytes(), 0);
    Counters counters;
    for (size_t place = 0; place < passes_.size(); ++place) {
      const Pass pass = passes_[place];
      load_sums(task.earlier.bytes(), place);
      counters = counters + backend_.trace(launch_of(task, pass), sums_);
      if (finishes) {
        means_[pass].resize(pixels);
        backend_.read_means(means_[pass]);
      } else {
        sums_.resize(pixels);
        backend_.read_sums(sums_);
        store_sums(bytes, place);
      }
    }
    return {Piece({task.earlier.first, pixels, task.goal.samples, task.goal.is_final},
                  finishes ? recipe_.develop(means_) : std::move(bytes)),
            counters};
  }

  [[nodiscard]] size_t offset_of(size_t pixel, size_t place) const {
    return (pixel * passes_.size() + place) * sizeof(PixelSum);
  }

  void load_sums(std::string_view bytes, size_t place) {
    sums_.resize(bytes.size() / recipe_.sum_bytes());
    for (size_t i = 0; i < sums_.size(); ++i)
      std::memcpy(&sums_[i], &bytes[offset_of(i, place)], sizeof(PixelSum));
  }

  void store_sums(std::string& bytes, size_t place) const {
    for (size_t i = 0; i < sums_.size(); ++i)
      std::memcpy(&bytes[offset_of(i, place)], &sums_[i], sizeof(PixelSum));
  }

  Backend& backend_;
  Recipe recipe_;
  std::vector<Pass> passes_;
  std::vector<PixelSum> sums_;
  PassMeans means_;
};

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

std::vector<std::jthread> start_workers(const Backends& backends, const Recipe& recipe,
                                        TaskSource& source) {
  const int concurrency = tbb::this_task_arena::max_concurrency();
  std::vector<std::jthread> threads;
  threads.reserve(backends.size());
  for (const std::unique_ptr<Backend>& backend : backends) {
    threads.push_back(start_thread(source, [&backend, recipe, &source, concurrency] {
      tbb::task_arena(concurrency).execute([&] { Worker(*backend, recipe).work_for(source); });
    }));
  }
  return threads;
}

}  // namespace raykiln
