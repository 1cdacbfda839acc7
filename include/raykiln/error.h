#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace raykiln {

/// A failure whose message is written for the user. The library never ends the process.
class Error : public std::runtime_error {
 public:
  enum class Cause : uint8_t {
    input,      ///< An argument or a file is wrong.
    machine,    ///< No such device, no memory, no space.
    cancelled,  ///< The caller asked to stop.
  };

  Error(Cause cause, const std::string& message) : std::runtime_error(message), cause_(cause) {}

  [[nodiscard]] Cause cause() const { return cause_; }

 private:
  Cause cause_;
};

}  // namespace raykiln
