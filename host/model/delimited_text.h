#pragma once

#include <string>
#include <string_view>

namespace raykiln {

/// How a table in text marks its cells and its decimals.
struct Delimiters {
  char separator = ' ';  ///< A blank stands for any run of blanks and tabs.
  bool has_decimal_commas = false;

  /// From the rows of numbers, without any header.
  static Delimiters of(std::string_view rows);

  [[nodiscard]] bool are_plain() const { return separator == ' ' && !has_decimal_commas; }

  /// The same lines, with decimal points and one word to a cell.
  [[nodiscard]] std::string to_plain(std::string_view text) const;
};

}  // namespace raykiln
