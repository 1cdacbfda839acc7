#include "host/cli/signals.h"

#include <unistd.h>

#include <csignal>

#include "host/file/uninterrupted.h"
#include "host/input/error.h"

namespace raykiln {

void defer_stop_signals() {
  struct sigaction action{};
  // A write to a full pipe fails only if a signal comes while it has written nothing. So there is
  // no SA_RESTART, and an alarm repeats the request.
  action.sa_handler = [](int number) {
    if (number != SIGALRM) received_signal() = number;
    alarm(1);
  };
  sigaction(SIGALRM, &action, nullptr);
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
