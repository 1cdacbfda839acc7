#include "host/render/worker_pool.h"

#include "host/render/cluster.h"

namespace raykiln {

using namespace std::chrono_literals;

WorkerPool::WorkerPool(const Backends& backends, Leader* leader, uint32_t followers)
    : size_(static_cast<uint32_t>(backends.size()) + followers),
      threads_(start_workers(backends, *this)) {
  if (followers == 0) return;
  threads_.push_back(start_thread(*this, [this, leader] { leader->relay(*this); }));
}

WorkerPool::~WorkerPool() { fail(nullptr); }

double WorkerPool::run(Film& film, const Round& round, const std::function<void()>& attend) {
  const auto start = last_delivery_ = std::chrono::steady_clock::now();
  film.begin(round);
  work_on(&film);
  try {
    while (!film.has_ended_round()) {
      attend();
      wait_for_news();
    }
  } catch (...) {
    work_on(nullptr);
    throw;
  }
  work_on(nullptr);
  attend();
  return std::chrono::duration<double>(last_delivery_ - start).count();
}

void WorkerPool::work_on(Film* film) {
  const std::scoped_lock lock(mutex_);
  film_ = film;
  tasks_.notify_all();
}

void WorkerPool::wait_for_news() {
  std::unique_lock lock(mutex_);
  news_.wait_for(lock, 50ms, [this] { return has_news_; });
  has_news_ = false;
  if (failure_) std::rethrow_exception(failure_);
}

std::optional<Task> WorkerPool::take(WorkSize size) {
  std::unique_lock lock(mutex_);
  while (!is_dismissed_) {
    if (auto task = film_ != nullptr ? film_->next_task(size, size_) : std::nullopt) return task;
    tasks_.wait_for(lock, 2ms);  // Writing makes room without saying so.
  }
  return {};
}

std::optional<Task> WorkerPool::try_to_take(WorkSize size) {
  const std::scoped_lock lock(mutex_);
  return film_ != nullptr ? film_->next_task(size, size_) : std::nullopt;
}

void WorkerPool::deliver(Outcome outcome) {
  const std::scoped_lock lock(mutex_);
  if (film_ == nullptr) return;
  film_->complete(std::move(outcome));
  last_delivery_ = std::chrono::steady_clock::now();
  has_news_ = true;
  news_.notify_one();
  tasks_.notify_one();
}

void WorkerPool::fail(std::exception_ptr error) {
  const std::scoped_lock lock(mutex_);
  if (!failure_) failure_ = std::move(error);
  is_dismissed_ = has_news_ = true;
  news_.notify_one();
  tasks_.notify_all();
}

bool WorkerPool::is_dismissed() const {
  const std::scoped_lock lock(mutex_);
  return is_dismissed_;
}

}  // namespace raykiln
