#pragma once

#include <charconv>
#include <optional>
#include <string_view>
#include <vector>

#include "host/input/located.h"
#include "host/input/text.h"
#include "physics/math/vector.h"

namespace raykiln {

/// The number that is this whole word. Its exponent may also be Fortran's 1D-3 or Mathematica's
/// 1*^-3.
template <class Number = double>
std::optional<Number> to_number(std::string_view word) {
  word.remove_prefix(word.starts_with('+') ? 1 : 0);
  Number value{};
  const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc()) return std::nullopt;
  const std::string_view rest(stop, word.data() + word.size());
  if (rest.empty()) return value;
  for (const std::string_view mark : {"D", "d", "*^"}) {
    if (!rest.starts_with(mark)) continue;
    return to_number<Number>(std::string(word.data(), stop) + 'e' +
                             std::string(rest.substr(mark.size())));
  }
  return std::nullopt;
}

/// Some of a line's fixed columns, counted from 0, without blanks at either end.
inline std::string_view columns_of(std::string_view line, size_t first, size_t width) {
  const std::string_view field = line.substr(std::min(first, line.size()), width);
  const size_t start = std::min(field.find_first_not_of(' '), field.size());
  return field.substr(start, field.find_last_not_of(' ') + 1 - start);
}

/// Reads words and numbers from text in lines, which may end in LF, CR LF or CR. Its errors give
/// the line.
class LineReader {
 public:
  /// Whether `#` starts a comment, and a backslash at the end of a line joins it to the next.
  enum class Dialect : uint8_t { plain, wavefront };

  explicit LineReader(std::string_view text, Dialect dialect = Dialect::plain)
      : at_(text.data()), end_(text.data() + text.size()), dialect_(dialect) {}

  [[nodiscard]] bool at_end() const { return at_ == end_; }
  [[nodiscard]] std::string_view rest() const { return {at_, end_}; }

  /// Whether this line has another word.
  bool has_word() {
    while (at_ != end_ && (*at_ == ' ' || *at_ == '\t')) ++at_;
    if (at_ == end_ || is_break(*at_)) return false;
    if (dialect_ == Dialect::plain) return true;
    while (*at_ == '\\' && end_ - at_ > 1 && is_break(at_[1])) {
      next_line();
      while (at_ != end_ && (*at_ == ' ' || *at_ == '\t')) ++at_;
      if (at_ == end_ || is_break(*at_)) return false;
    }
    return *at_ != '#';
  }

  /// Moves past blank lines to the next word. False at the end of the text.
  bool find_word() {
    while (!has_word() && !at_end()) next_line();
    return !at_end();
  }

  void next_line() {
    while (at_ != end_ && !is_break(*at_)) ++at_;
    skip('\r');
    skip('\n');
    ++line_;
  }

  /// Takes this character, if it is next.
  bool skip(char c) {
    const bool found = at_ != end_ && *at_ == c;
    at_ += found ? 1 : 0;
    return found;
  }

  /// Empty at the end of the line.
  std::string_view word() {
    if (!has_word()) return {};
    const char* const start = at_;
    while (!at_word_end()) ++at_;
    return {start, at_};
  }

  /// Those left on this line.
  std::vector<std::string_view> words() {
    std::vector<std::string_view> all;
    while (has_word()) all.push_back(word());
    return all;
  }

  /// What is left of this line, blanks and all.
  std::string_view whole_line() {
    const char* const start = at_;
    while (at_ != end_ && !is_break(*at_)) ++at_;
    return {start, at_};
  }

  /// Without blanks at either end.
  std::string_view rest_of_line() {
    has_word();
    const std::string_view line = whole_line();
    return line.substr(0, line.find_last_not_of(" \t") + 1);
  }

  /// A number that is a whole word, or that `separator` follows.
  template <class Number = double>
  Number number(char separator = ' ') {
    has_word();
    const char* const start = at_;
    skip('+');
    Number value{};
    const auto [stop, error] = std::from_chars(at_, end_, value);
    at_ = stop;
    if (error == std::errc() && (at_word_end() || *at_ == separator)) return value;
    at_ = start;
    return unusual_number<Number>();
  }

  Vec3d triple() { return {number(), number(), number()}; }

  /// From three fields in fixed columns of `line`, which is the current one.
  [[nodiscard]] Vec3d triple_in_columns(std::string_view line, size_t first, size_t width) const {
    const auto field = [&](size_t start) {
      const std::string_view digits = columns_of(line, start, width);
      const auto value = to_number(digits);
      if (value && line.size() >= start + width) return *value;
      fail(fmt::format("expected a coordinate in columns {} to {}, found '{}'", start + 1,
                       start + width, excerpt(digits)));
    };
    return {field(first), field(first + width), field(first + 2 * width)};
  }

  /// For a statement that is passed over. A number glued to a letter, or bytes that are no text,
  /// show that the file is damaged.
  void require_keyword(std::string_view word) const {
    const bool is_text = std::ranges::all_of(word, [](char c) { return c > ' ' && c <= '~'; });
    if (!is_text || word.substr(0, 3).find_first_of("0123456789.-") != std::string_view::npos) {
      fail(fmt::format("expected a statement in plain text, found '{}'", excerpt(word)));
    }
  }

  [[noreturn]] void fail(std::string_view problem) const {
    throw InputError("line {}: {}", line_, problem);
  }

 private:
  static bool is_break(char c) { return c == '\n' || c == '\r'; }

  [[nodiscard]] bool at_word_end() const {
    return at_ == end_ || *at_ == ' ' || *at_ == '\t' || is_break(*at_);
  }

  template <class Number>
  [[gnu::noinline]] Number unusual_number() {
    const std::string_view found = word();
    if (const auto value = to_number<Number>(found)) return *value;
    const std::string_view what = std::is_integral_v<Number> ? "a whole number" : "a number";
    if (!found.empty()) fail(fmt::format("expected {}, found '{}'", what, excerpt(found)));
    fail(
        fmt::format("expected {}, but the {}", what, at_end() ? "file is cut short" : "line ends"));
  }

  const char* at_;
  const char* end_;
  Dialect dialect_;
  size_t line_ = 1;
};

}  // namespace raykiln
