#include "host/model/point_rows.h"

#include "host/model/delimited_text.h"
#include "host/model/point_columns.h"

namespace raykiln {
namespace {

bool find_point_row(LineReader& text) {
  while (text.find_word() && is_comment(text.rest())) text.next_line();
  return !text.at_end();
}

/// What comes before the points.
struct Preamble {
  std::vector<std::string> names;
  std::optional<size_t> count;

  /// Leaves the text at the first point.
  static Preamble read(LineReader& text) {
    Preamble preamble;
    for (; text.find_word(); text.next_line()) {
      const std::string_view line = LineReader(text).rest_of_line();
      if (auto names = point_column_names(line); !names.empty()) {
        preamble.names = std::move(names);
      } else if (const auto count = to_number<size_t>(line)) {
        preamble.count = count;
      } else if (is_point_row(line)) {
        break;
      }
    }
    return preamble;
  }
};

/// From all over the file, since its start may be all of one colour or flat.
std::vector<std::string_view> sample_rows(std::string_view rows) {
  constexpr size_t most = 1000;
  std::vector<std::string_view> sample;
  const size_t stride = rows.size() / most;
  for (LineReader text(rows); find_point_row(text);) {
    sample.push_back(text.rest_of_line());
    const size_t skipped = stride > sample.back().size() ? stride - sample.back().size() : 0;
    text = LineReader(text.rest().substr(std::min(skipped, text.rest().size())));
    text.next_line();
  }
  return sample;
}

Model read_blank_separated(std::string_view bytes, const ModelRequest& request) {
  LineReader text(bytes);
  const auto [names, count] = Preamble::read(text);
  if (text.at_end()) throw InputError("expected a count of atoms, or rows that hold x, y and z");
  const std::vector<std::string_view> sample = sample_rows(text.rest());
  const std::vector<ColumnRole> columns = choose_point_columns(names, sample, request);
  // Room that is never used costs nothing, but growing copies everything.
  const size_t shortest_row = std::ranges::min(sample, {}, std::ranges::size).size();
  ParticleTable table(request, text.rest().size() / (shortest_row + 1) + 1);
  size_t rows = 0;
  size_t missed = 0;
  for (; find_point_row(text); text.next_line(), ++rows) {
    if (rows == count && to_number<size_t>(LineReader(text).rest_of_line())) {
      warn_of_more_frames(request);
      break;
    }
    const ParticleTable::Row row = table.read_row(text, columns);
    // Depth cameras mark the points they missed with NaN.
    if (std::isnan(row.position.x)) {
      ++missed;
    } else {
      located(text, [&] { table.add(row); });
    }
  }
  if (missed > 0) request.warn(fmt::format("points at NaN are left out ({} in all)", missed));
  if (count && rows != *count) {
    throw InputError("{}it announces {} points, but holds {}",
                     rows < *count ? "the file is cut short: " : "", *count, rows);
  }
  return table.finish();
}

}  // namespace

bool is_comment(std::string_view line) {
  if (!line.starts_with('#')) return line.starts_with("//");
  constexpr std::array spreadsheet_errors{"#N/A", "#DIV/0!", "#NAME?", "#NUM!", "#REF!", "#VALUE!"};
  return std::ranges::none_of(spreadsheet_errors,
                              [&](const char* error) { return line.starts_with(error); });
}

bool is_point_row(std::string_view line) {
  // Two are enough, so that a damaged first row is reported and not taken for a title.
  std::string start(line.substr(0, 200));
  std::ranges::replace_if(
      start, [](char c) { return std::string_view(",;|\"").find(c) != std::string_view::npos; },
      ' ');
  auto words = LineReader(start).words();
  words.resize(3);
  const auto is_number = [](std::string_view word) { return to_number(word).has_value(); };
  return !is_comment(line) && std::ranges::count_if(words, is_number) >= 2;
}

Model read_point_rows(std::string_view bytes, const ModelRequest& request) {
  LineReader text(bytes);
  Preamble::read(text);
  const Delimiters delimiters = Delimiters::of(text.rest());
  if (delimiters.are_plain()) return read_blank_separated(bytes, request);
  return read_blank_separated(delimiters.to_plain(bytes), request);
}

}  // namespace raykiln
