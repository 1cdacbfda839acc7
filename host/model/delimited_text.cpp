#include "host/model/delimited_text.h"

#include <utility>

#include "host/model/line_reader.h"

namespace raykiln {
namespace {

std::string_view take_cell(std::string_view& line, char separator) {
  size_t end = 0;
  for (bool quoted = false; end < line.size() && (quoted || line[end] != separator); ++end)
    quoted = quoted != (line[end] == '"');
  const std::string_view cell = line.substr(0, end);
  line.remove_prefix(std::min(end + 1, line.size()));
  constexpr std::string_view padding = " \t\"";
  const size_t start = std::min(cell.find_first_not_of(padding), cell.size());
  return cell.substr(start, cell.find_last_not_of(padding) + 1 - start);
}

}  // namespace

Delimiters Delimiters::of(std::string_view rows) {
  const std::string_view line = LineReader(rows).rest_of_line();
  const std::string_view first = line.substr(0, line.find(" #"));
  const auto has = [](std::string_view text, char c) {
    return text.find(c) != std::string_view::npos;
  };
  const auto words = LineReader(first).words();
  const auto is_cell = [](std::string_view word) {
    return !word.starts_with(',') && !word.ends_with(',');
  };
  Delimiters found;
  if (has(first, ';') || has(first, '|')) {
    found.separator = has(first, ';') ? ';' : '|';
  } else if (words.size() < 3 || !std::all_of(words.begin(), words.begin() + 3, is_cell) ||
             std::ranges::count(words[0], ',') > 1) {
    found.separator = has(first, ',') ? ',' : ' ';
  } else if (has(first, '\t') && has(first, '"')) {
    found.separator = '\t';
  }
  // Beside decimal points, a comma would group thousands. Such numbers are refused.
  found.has_decimal_commas =
      !has(rows, '.') && (found.separator == ',' ? has(first, '"') : has(rows, ','));
  return found;
}

std::string Delimiters::to_plain(std::string_view text) const {
  std::string plain;
  plain.reserve(text.size());
  for (LineReader lines(text); !lines.at_end(); lines.next_line()) {
    std::string_view line = lines.whole_line();
    if (separator == ' ') plain += std::exchange(line, {});
    // Empty cells keep their places, but for those that end the line.
    for (size_t empty = 0; !line.empty();) {
      const std::string_view cell = take_cell(line, separator);
      if (cell.empty()) {
        ++empty;
        continue;
      }
      for (; empty > 0; --empty) plain += "(empty) ";
      for (const char c : cell) plain += c == ' ' ? '_' : c;
      plain += ' ';
    }
    plain += '\n';
  }
  if (has_decimal_commas) std::ranges::replace(plain, ',', '.');
  return plain;
}

}  // namespace raykiln
