#pragma once

#include <condition_variable>
#include <functional>
#include <thread>

#include "host/backend/backend.h"
#include "host/film/film.h"
#include "host/render/workers.h"

namespace raykiln {

class Leader;

/// All the workers of a render. Each asks for a task when it is free, so a faster one does more.
class WorkerPool final : public TaskSource {
 public:
  /// A cluster's leader adds `followers` back ends in other processes.
  WorkerPool(const Backends& backends, Leader* leader = nullptr, uint32_t followers = 0);
  ~WorkerPool() override;

  /// Runs a round of the film, and returns the seconds until its last task came back. While the
  /// workers go on, `attend` runs on this thread: after their deliveries, at least twenty times a
  /// second, and at the end. Throws what it or a worker throws, and is then of no more use.
  double run(Film& film, const Round& round, const std::function<void()>& attend);

  std::optional<Task> take(WorkSize size) override;
  void deliver(Outcome outcome) override;
  void fail(std::exception_ptr error) override;

  /// Like `take`, without waiting.
  std::optional<Task> try_to_take(WorkSize size);
  [[nodiscard]] bool is_dismissed() const;

 private:
  void work_on(Film* film);
  void wait_for_news();

  uint32_t size_;
  mutable std::mutex mutex_;
  std::condition_variable tasks_, news_;
  Film* film_ = nullptr;
  bool has_news_ = false;
  bool is_dismissed_ = false;
  std::exception_ptr failure_;
  std::chrono::steady_clock::time_point last_delivery_;
  std::vector<std::jthread> threads_;  // Last, so that they end first.
};

}  // namespace raykiln
