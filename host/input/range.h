#pragma once

#include <string_view>

#include "host/input/error.h"
#include "host/input/limits.h"

namespace raykiln {

/// The numbers that a setting accepts.
struct Range {
  double least, most;

  /// False for NaN.
  [[nodiscard]] bool holds(double number) const { return number >= least && number <= most; }

  [[nodiscard]] std::string in_words() const {
    return fmt::format("a number from {} to {}", least, most);
  }

  /// Throws an `InputError` that starts with `name`.
  template <class Number>
  void require(std::string_view name, Number number) const {
    if (!holds(number)) throw InputError("{}: expected {}, found {}", name, in_words(), number);
  }
};

inline constexpr Range any_coordinate{-limits::coordinate, limits::coordinate};
inline constexpr Range any_length{limits::smallest_length, limits::coordinate};
inline constexpr Range any_radiance{0, limits::radiance};
inline constexpr Range any_vfov{limits::narrowest_vfov, limits::widest_vfov};
inline constexpr Range any_exposure{-126, 126};
inline constexpr Range any_noise{1e-6, 1};
inline constexpr Range unit_range{0, 1};

}  // namespace raykiln
