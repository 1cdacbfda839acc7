#pragma once

#include <fmt/format.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace raykiln {

/// The text as a JSON string, so that no control character reaches a terminal.
std::string in_quotes(std::string_view text);

/// A key as it follows others in a path: `.radius`, or `["two words"]`.
std::string key_step(std::string_view key);

/// The end of a message about an unknown name: the nearest known one if it looks like a typo, else
/// the choices.
std::string suggest(std::string_view unknown, std::span<const std::string_view> known);

/// The whole message, for a name that is not among those of a table of pairs.
template <class Table>
std::string not_among(const Table& table, std::string_view kind, std::string_view name) {
  constexpr size_t longest_echo = 60;
  std::vector<std::string_view> known;
  known.reserve(table.size());
  for (const auto& entry : table) known.push_back(entry.first);
  const std::string echo = in_quotes(name);
  return fmt::format("unknown {} {}; {}", kind, echo.size() > longest_echo ? "a long string" : echo,
                     suggest(name, known));
}

/// Whether `typed` is within a slip or two of `name`, letter case aside.
bool is_typo_of(std::string_view typed, std::string_view name);

}  // namespace raykiln
