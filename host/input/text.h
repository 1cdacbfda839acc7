#pragma once

#include <algorithm>
#include <cctype>
#include <string>
#include <string_view>

namespace raykiln {

inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(),
                         [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  return lower;
}

inline std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

/// A file's text for a message: short, and with nothing that a terminal would act on.
inline std::string excerpt(std::string_view text, size_t longest = 40) {
  std::string shown(text.substr(0, longest));
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' ' || c == 127; }, '?');
  return text.size() > longest ? shown + "..." : shown;
}

}  // namespace raykiln
