#pragma once

#include <span>
#include <string>
#include <string_view>

namespace raykiln {

/// The end of a message about an unknown name: the nearest known one if it looks like a typo, else
/// the choices.
std::string suggest(std::string_view unknown, std::span<const std::string_view> known);

/// Whether `typed` is within a slip or two of `name`, letter case aside.
bool is_typo_of(std::string_view typed, std::string_view name);

}  // namespace raykiln
