#include "host/cli/signals.h"

#include <atomic>
#include <csignal>

#include "host/error.h"

namespace raykiln {
namespace {

std::atomic<int>& received_signal() {
  static constinit std::atomic<int> received = 0;
  return received;
}

}  // namespace

void defer_stop_signals() {
  struct sigaction action{};
  action.sa_handler = [](int number) { received_signal() = number; };
  // No SA_RESTART, so that a wait on a pipe ends too.
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  struct sigaction hangup{};
  sigaction(SIGHUP, nullptr, &hangup);
  if (hangup.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr);  // Unless under nohup.

  // A closed pipe or a file size limit then fails the write, which is reported and cleaned up.
  action.sa_handler = SIG_IGN;
  sigaction(SIGPIPE, &action, nullptr);
  sigaction(SIGXFSZ, &action, nullptr);
}

int stop_signal() { return received_signal(); }

void stop_if_asked() {
  if (was_asked_to_stop()) throw Cancelled("interrupted");
}

}  // namespace raykiln
