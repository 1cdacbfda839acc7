#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <system_error>
#include <utility>

#include "raykiln/error.h"

namespace raykiln {

/// An `Error` whose message is formatted.
template <Error::Cause Why>
class ErrorOf : public Error {
 public:
  template <class... Args>
  explicit ErrorOf(fmt::format_string<Args...> format, Args&&... args)
      : Error(Why, fmt::format(format, std::forward<Args>(args)...)) {}
};

using InputError = ErrorOf<Error::Cause::input>;
using MachineError = ErrorOf<Error::Cause::machine>;
using Cancelled = ErrorOf<Error::Cause::cancelled>;

/// The scene does not fit in a GPU's memory.
class TooLargeForGpu : public MachineError {
 public:
  using MachineError::MachineError;
};

/// What is not raykiln's own comes from the system or a library.
inline Error::Cause cause_of(const std::exception& failure) {
  const auto* error = dynamic_cast<const Error*>(&failure);
  return error != nullptr ? error->cause() : Error::Cause::machine;
}

/// Runs `action`, and turns the system's failures into `Error`s like any other.
template <class Action>
auto throwing_errors(Action action) {
  try {
    return action();
  } catch (const std::bad_alloc& error) {
    throw MachineError("out of memory: {}", error.what());
  } catch (const std::system_error& error) {
    throw MachineError("{}", error.what());
  }
}

/// Runs `action`, and puts the file's name before any complaint about its input.
template <class Action>
auto naming_file(const std::filesystem::path& path, Action action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw InputError("{}: {}", path.string(), error.what());
  }
}

}  // namespace raykiln
