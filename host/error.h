#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace raykiln {

/// A failure whose message is written for the user.
class Error : public std::runtime_error {
 public:
  template <class... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// The arguments or an input file are wrong.
class InputError : public Error {
 public:
  using Error::Error;
};

/// The machine failed: no such device, no memory, no space.
class MachineError : public Error {
 public:
  using Error::Error;
};

}  // namespace raykiln
