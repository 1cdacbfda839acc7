#include "cuda/compatibility.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace raykiln {

bool has_code_for(int architecture, std::span<const int> compiled, std::string_view asked) {
  const std::string list = fmt::format(",{},", asked);
  return std::ranges::any_of(compiled, [&](int code) {
    const auto was_asked_as = [&](auto... suffixes) {
      return ((list.find(fmt::format(",{}{},", code, suffixes)) != std::string::npos) || ...);
    };
    // Code with an architecture's own features runs on no other.
    if (was_asked_as("a", "a-real", "a-virtual")) return code == architecture;
    const bool has_ptx =
        was_asked_as("", "-virtual") || (asked.starts_with("all") && code == compiled.back());
    // Machine code runs on the later GPUs of its major version, and PTX on all later ones.
    return code <= architecture && (has_ptx || code / 10 == architecture / 10);
  });
}

std::string oldest_driver(int cuda) {
  const std::map<int, int> drivers{{12, 525}, {13, 580}};
  return drivers.contains(cuda)
             ? fmt::format("driver {} or newer (CUDA {}.0)", drivers.at(cuda), cuda)
             : fmt::format("a driver for CUDA {}.0 or newer", cuda);
}

}  // namespace raykiln
