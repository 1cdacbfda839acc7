#include <map>

#include "host/model/point_columns.h"
#include "host/model/point_rows.h"

namespace raykiln {
namespace {

/// The value of Properties in an extended XYZ file's comment, which is in lower case here.
std::optional<std::string_view> find_properties(std::string_view comment) {
  constexpr std::string_view key = "properties";
  for (size_t at = 0; (at = comment.find(key, at)) != std::string_view::npos;) {
    at += key.size();
    LineReader rest(comment.substr(at));
    if (!rest.has_word() || !rest.skip('=') || !rest.has_word()) continue;
    if (!rest.skip('"')) rest.skip('\'');
    const std::string_view list = rest.word();
    return list.substr(0, list.find_first_of("\"'"));
  }
  return std::nullopt;
}

struct XyzColumns {
  std::vector<ColumnRole> roles{ColumnRole::species, ColumnRole::x, ColumnRole::y, ColumnRole::z};
  SpeciesList::Meaning meaning = SpeciesList::Meaning::unknown;

  /// From a list such as species:S:1:pos:R:3.
  static XyzColumns listed(std::string_view list) {
    using enum ColumnRole;
    using Meaning = SpeciesList::Meaning;
    const auto take = [&] {
      const std::string_view part = list.substr(0, list.find(':'));
      list.remove_prefix(std::min(part.size() + 1, list.size()));
      return part;
    };
    XyzColumns columns{{}};
    std::map<std::pair<std::string_view, size_t>, size_t> starts;
    while (!list.empty()) {
      const std::string_view name = take();
      take();
      const auto width = to_number<uint16_t>(take()).value_or(0);
      if (width == 0) throw InputError("expected Properties as name:type:count, repeated");
      starts.try_emplace({name, width}, columns.roles.size());
      columns.roles.insert(columns.roles.end(), width, other);
    }
    const auto assign = [&](std::string_view name, std::initializer_list<ColumnRole> parts) {
      const auto start = starts.find({name, parts.size()});
      if (start != starts.end()) std::ranges::copy(parts, &columns.roles[start->second]);
      return start != starts.end();
    };
    if (!assign("pos", {x, y, z})) throw InputError("expected Properties to include pos:R:3");
    assign("color", {red, green, blue});
    assign("radius", {radius});
    if (assign("species", {species}) || assign("element", {species})) return columns;
    columns.meaning = assign("z", {species}) ? Meaning::atomic_numbers : Meaning::types;
    if (columns.meaning == Meaning::types) assign("type", {species});
    return columns;
  }

  static XyzColumns after(std::string_view comment) {
    if (const auto list = find_properties(comment)) return listed(*list);
    const bool is_from_lammps = comment.starts_with("atoms. timestep");
    return {.meaning =
                is_from_lammps ? SpeciesList::Meaning::types : SpeciesList::Meaning::unknown};
  }
};

/// A symbol, a label or a type, and three coordinates.
bool is_atom_row(const std::vector<std::string_view>& words) {
  if (words.size() < 4 || !to_number(words[1]) || !to_number(words[2])) return false;
  return to_number<uint32_t>(words[0]) || (!to_number(words[0]) && !letters_of(words[0]).empty());
}

/// Scanners use the same extension for rows of points, and some of them also start with a count.
bool holds_atoms(LineReader text) {
  const auto first = text.words();
  if (first.empty() || first.size() > 2 || !to_number<size_t>(first[0])) return false;
  text.next_line();
  const std::string_view comment = text.rest_of_line();
  if (find_properties(lower_case(comment))) return true;
  text.next_line();
  text.find_word();
  const std::string_view line = text.rest_of_line();
  if (!is_point_row(line)) return !is_point_row(comment);
  const auto row = LineReader(line).words();
  if (!is_atom_row(row))
    return std::isalpha(static_cast<unsigned char>(line[0])) != 0 && !to_number(row[0]);
  // A whole number may be a type or an x. Then a header or another point may stand for the comment.
  const size_t width = is_point_row(comment) ? LineReader(comment).words().size()
                                             : point_column_names(comment).size();
  return !to_number(row[0]) || width != row.size();
}

}  // namespace

Model read_xyz(std::string_view bytes, const ModelRequest& request) {
  LineReader text(bytes);
  while (text.find_word() && is_comment(text.rest())) text.next_line();
  if (!holds_atoms(text)) return read_point_rows(bytes, request);

  const size_t count = read_atom_count(text);
  const XyzColumns columns =
      located(text, [&] { return XyzColumns::after(lower_case(text.rest_of_line())); });
  ParticleTable table(request, count);
  table.species().declare(columns.meaning);
  text.next_line();
  for (size_t i = 0; i < count; ++i, text.next_line()) {
    find_atom(text, i, count);
    const ParticleTable::Row row = table.read_row(text, columns.roles);
    located(text, [&] { table.add(row); });
  }
  // Other lines may follow, such as QM9's frequencies and formulas, or a cell's vectors.
  text.find_word();
  if (holds_atoms(text)) {
    warn_of_more_frames(request);
  } else if (const auto next = text.words(); is_atom_row(next) && !next[0].starts_with("VEC")) {
    text.fail(fmt::format("expected {} atoms, as the first line says, but there are more", count));
  }
  return table.finish();
}

}  // namespace raykiln
