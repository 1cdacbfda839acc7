#pragma once

#include <algorithm>
#include <span>

#include "host/input/range.h"

namespace raykiln {

/// Throws an `InputError` that names the first value out of range, such as `positions[4]`.
template <class Number>
void require_each(std::string_view name, std::span<const Number> values, Range range) {
  const auto bad = std::ranges::find_if(values, [range](Number v) { return !range.holds(v); });
  if (bad != values.end()) range.require(fmt::format("{}[{}]", name, bad - values.begin()), *bad);
}

}  // namespace raykiln
