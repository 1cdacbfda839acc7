#include "host/render/crew.h"

#include "host/render/cluster.h"
#include "host/render/workers.h"

namespace raykiln {

using namespace std::chrono_literals;

Crew::Crew(const Backends& backends, const Recipe& recipe, Leader* leader, uint32_t followers)
    : size_(static_cast<uint32_t>(backends.size()) + followers),
      threads_(start_workers(backends, recipe, *this)) {
  if (followers == 0) return;
  threads_.push_back(start_thread(*this, [this, leader] { leader->relay(*this); }));
}

Crew::~Crew() { fail(nullptr); }

double Crew::paint(Canvas& canvas, Goal goal, const std::function<void()>& attend) {
  const auto start = last_delivery_ = std::chrono::steady_clock::now();
  canvas.aim_at(goal);
  work_on(&canvas);
  try {
    while (!canvas.has_reached_goal()) {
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

void Crew::work_on(Canvas* canvas) {
  const std::scoped_lock lock(mutex_);
  canvas_ = canvas;
  tasks_.notify_all();
}

void Crew::wait_for_news() {
  std::unique_lock lock(mutex_);
  news_.wait_for(lock, 50ms, [this] { return has_news_; });
  has_news_ = false;
  if (failure_) std::rethrow_exception(failure_);
}

std::optional<Task> Crew::take(Appetite appetite) {
  std::unique_lock lock(mutex_);
  while (!is_dismissed_) {
    if (auto task = canvas_ != nullptr ? canvas_->next_task(appetite, size_) : std::nullopt)
      return task;
    tasks_.wait_for(lock, 2ms);  // Writing makes room without saying so.
  }
  return {};
}

std::optional<Task> Crew::try_to_take(Appetite appetite) {
  const std::scoped_lock lock(mutex_);
  return canvas_ != nullptr ? canvas_->next_task(appetite, size_) : std::nullopt;
}

void Crew::deliver(Outcome outcome) {
  const std::scoped_lock lock(mutex_);
  if (canvas_ == nullptr) return;
  canvas_->complete(std::move(outcome));
  last_delivery_ = std::chrono::steady_clock::now();
  has_news_ = true;
  news_.notify_one();
  tasks_.notify_one();
}

void Crew::fail(std::exception_ptr error) {
  const std::scoped_lock lock(mutex_);
  if (!failure_) failure_ = std::move(error);
  is_dismissed_ = has_news_ = true;
  news_.notify_one();
  tasks_.notify_all();
}

bool Crew::is_dismissed() const {
  const std::scoped_lock lock(mutex_);
  return is_dismissed_;
}

}  // namespace raykiln
