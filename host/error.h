#pragma once

#include <fmt/format.h>

#include <filesystem>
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

/// The scene does not fit in a GPU's memory.
class TooLargeForGpu : public MachineError {
 public:
  using MachineError::MachineError;
};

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
