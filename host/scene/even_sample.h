#pragma once

#include <cmath>
#include <cstddef>
#include <numbers>

namespace raykiln {

/// The `i`th of some indices that spread evenly below `count`. Steps by the golden ratio do not
/// fall in with the rows of a grid.
inline size_t even_sample(size_t i, size_t count) {
  const double share = std::fmod(static_cast<double>(i + 1) * std::numbers::phi, 1);
  return static_cast<size_t>(share * static_cast<double>(count));
}

}  // namespace raykiln
