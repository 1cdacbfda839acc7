#include "host/mpi/follower.h"

#include "host/cli/signals.h"
#include "host/mpi/mail.h"
#include "host/render/workers.h"

namespace raykiln {
namespace {

constexpr int leader_rank = 0;

}  // namespace

void MpiFollower::follow(const Backends& backends, const Fingerprint& fingerprint) {
  Mail::send(leader_rank, Topic::ready,
             {packed(static_cast<uint32_t>(backends.size())), fingerprint.text()});
  start_workers(backends, *this).clear();
  if (failure_) std::rethrow_exception(failure_);
}

void MpiFollower::leave(const std::exception& reason) {
  Mail::send(leader_rank, Topic::leaving, {packed(cause_of(reason)), reason.what()});
}

std::optional<Task> MpiFollower::take(WorkSize size) {
  while (true) {
    stop_if_asked();
    std::unique_lock lock(mutex_);
    if (failure_) return {};
    Mail::send(leader_rank, Topic::request, {packed(size)});
    const Letter answer = Mail::receive();
    lock.unlock();
    if (answer.topic == Topic::stop) return {};
    if (answer.topic == Topic::task) {
      std::string_view body = answer.body;
      const auto order = unpack<Task::Order>(body);
      std::vector<uint32_t> counts(unpack<size_t>(body));
      for (uint32_t& count : counts) count = unpack<uint32_t>(body);
      return Task{order, FilmSpan::unpacked(body), std::move(counts)};
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

void MpiFollower::deliver(Outcome outcome) {
  const std::scoped_lock lock(mutex_);
  Mail::send(
      leader_rank, Topic::outcome,
      {packed(outcome.paths), packed(outcome.counters), outcome.span.head(), outcome.span.bytes()});
}

void MpiFollower::fail(std::exception_ptr error) {
  const std::scoped_lock lock(mutex_);
  if (!failure_) failure_ = std::move(error);
}

}  // namespace raykiln
