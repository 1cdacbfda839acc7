#pragma once

#include <atomic>
#include <cerrno>
#include <system_error>

// A signal may break off any file call, and Lustre does so unasked.

namespace raykiln {

/// The signal that asked the program to stop, or zero.
inline std::atomic<int>& received_signal() {
  static constinit std::atomic<int> received = 0;
  return received;
}

/// Repeats a system call until it is not interrupted.
template <class Call>
auto uninterrupted(Call call) {
  auto result = call();
  while (result < 0 && errno == EINTR) result = call();
  return result;
}

/// The same for a call on a pipe, which could wait for ever: a request to stop ends it.
template <class Call>
auto uninterrupted_unless_stopped(Call call) {
  auto result = call();
  while (result < 0 && errno == EINTR && received_signal() == 0) result = call();
  return result;
}

/// The same for a call of `std::filesystem` that reports to `error`.
template <class Call>
auto uninterrupted(std::error_code& error, Call call) {
  auto result = call();
  while (error == std::errc::interrupted) result = call();
  return result;
}

}  // namespace raykiln
