#include "host/json/spelling.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <vector>

#include "host/json/parse_json.h"

namespace raykiln {
namespace {

/// Levenshtein's distance, letter case aside.
size_t edit_distance(std::string_view a, std::string_view b) {
  constexpr size_t longest_compared = 64;
  a = a.substr(0, longest_compared);
  b = b.substr(0, longest_compared);
  const auto lower = [](unsigned char c) { return std::tolower(c); };
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      const size_t replaced = diagonal + (lower(letter) == lower(b[j - 1]) ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string in_quotes(std::string_view text) {
  // A name that a program passed in need not be UTF-8.
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string key_step(std::string_view key) {
  const bool plain = !key.empty() && std::ranges::all_of(key, [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '-' || c == '$';
  });
  return plain ? fmt::format(".{}", key) : fmt::format("[{}]", in_quotes(key));
}

bool is_typo_of(std::string_view typed, std::string_view name) {
  return edit_distance(typed, name) <= std::min<size_t>(name.size() / 2, 2 + name.size() / 12);
}

std::string suggest(std::string_view unknown, std::span<const std::string_view> known) {
  if (known.empty()) return "none is defined";
  const std::string_view nearest = *std::ranges::min_element(
      known, {}, [&](std::string_view name) { return edit_distance(unknown, name); });
  constexpr size_t longest_list = 16;
  if (is_typo_of(unknown, nearest) || known.size() > longest_list) {
    return fmt::format("did you mean {}?", in_quotes(nearest));
  }
  std::vector<std::string> names(known.size());
  std::ranges::transform(known, names.begin(), in_quotes);
  return fmt::format("expected {}{}", known.size() > 1 ? "one of " : "", fmt::join(names, ", "));
}

}  // namespace raykiln
