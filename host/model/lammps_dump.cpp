#include "host/model/particle_table.h"

namespace raykiln {
namespace {

using DumpWords = std::vector<std::string_view>;

bool has_word(const DumpWords& words, std::string_view word) {
  return std::ranges::find(words, word) != words.end();
}

/// Returns the transform from scaled coordinates.
Affine read_dump_box(LineReader& text, const DumpWords& item) {
  const bool is_general = has_word(item, "abc");
  const size_t width = is_general ? 4 : 2 + (has_word(item, "xy") ? 1 : 0);
  std::array<std::array<double, 4>, 3> rows{};
  for (auto& row : rows) {
    text.find_word();
    for (size_t i = 0; i < width; ++i) row[i] = text.number();
    text.next_line();
  }
  const auto column = [&](size_t i) { return Vec3d{rows[0][i], rows[1][i], rows[2][i]}; };
  if (is_general) return {{column(0), column(1), column(2)}, column(3)};
  // The bounds are those of an upright box around the tilted one.
  const auto [xy, xz, yz] = column(2);
  const Vec3d low = column(0) - Vec3d{std::min({0.0, xy, xz, xy + xz}), std::min(0.0, yz), 0};
  const Vec3d high = column(1) - Vec3d{std::max({0.0, xy, xz, xy + xz}), std::max(0.0, yz), 0};
  const Vec3d size = high - low;
  return {{{size.x, xy, xz}, {0, size.y, yz}, {0, 0, size.z}}, low};
}

struct DumpColumns {
  std::vector<ColumnRole> roles;
  bool are_scaled = false;
  bool has_only_types = false;

  static DumpColumns named(DumpWords names) {
    if (names.empty()) names = {"id", "type", "xs", "ys", "zs"};  // Early versions name none.
    DumpColumns columns{std::vector(names.size(), ColumnRole::other)};
    const auto assign = [&](std::string_view name, ColumnRole role) {
      const auto found = std::ranges::find(names, name);
      if (found != names.end()) columns.roles[found - names.begin()] = role;
      return found != names.end();
    };
    // Wrapped positions come first, as they show the box.
    const auto assign_axis = [&](char axis, ColumnRole role,
                                 std::optional<bool> must_be_scaled) -> std::optional<bool> {
      for (const std::string_view suffix : {"", "s", "u", "su"}) {
        const bool is_scaled = suffix.starts_with('s');
        if (is_scaled == must_be_scaled.value_or(is_scaled) &&
            assign(fmt::format("{}{}", axis, suffix), role))
          return is_scaled;
      }
      return std::nullopt;
    };
    const std::optional<bool> are_scaled = assign_axis('x', ColumnRole::x, {});
    const bool is_flat = std::ranges::none_of(std::array{"z", "zs", "zu", "zsu"},
                                              [&](const char* z) { return has_word(names, z); });
    if (!are_scaled || !assign_axis('y', ColumnRole::y, are_scaled) ||
        !(is_flat || assign_axis('z', ColumnRole::z, are_scaled)))
      throw InputError("expected the columns x y z, xs ys zs, xu yu zu or xsu ysu zsu");
    assign("radius", ColumnRole::radius);
    assign("diameter", ColumnRole::diameter);
    columns.are_scaled = *are_scaled;
    columns.has_only_types = !assign("element", ColumnRole::species);
    if (columns.has_only_types && !assign("type", ColumnRole::species))
      assign("typelabel", ColumnRole::species);
    return columns;
  }
};

Model read_dump_atoms(LineReader& text, const DumpWords& names, size_t count,
                      const std::optional<Affine>& box, const ModelRequest& request) {
  const DumpColumns columns = located(text, [&] { return DumpColumns::named(names); });
  if (columns.are_scaled && !box) text.fail("expected ITEM: BOX BOUNDS before scaled positions");
  const Affine to_world = columns.are_scaled && box ? *box : Affine{};
  ParticleTable table(request, count);
  if (columns.has_only_types) table.species().declare(SpeciesList::Meaning::types);
  text.next_line();
  for (size_t i = 0; i < count; ++i, text.next_line()) {
    find_atom(text, i, count);
    ParticleTable::Row row = table.read_row(text, columns.roles);
    row.position = to_world(row.position);
    if (!row.species) row.species = table.species().of_label("1");
    located(text, [&] { table.add(row); });
  }
  if (text.find_word()) {
    if (!text.rest().starts_with("ITEM"))
      text.fail(
          fmt::format("expected {} atoms, as NUMBER OF ATOMS says, but there are more", count));
    warn_of_more_frames(request);
  }
  return table.finish();
}

}  // namespace

Model read_lammps_dump(std::string_view bytes, const ModelRequest& request) {
  LineReader text(bytes);
  if (!text.find_word() || !text.rest().starts_with("ITEM:"))
    text.fail("expected a LAMMPS dump in text, which starts with ITEM:");
  size_t count = 0;
  std::optional<Affine> box;
  while (text.find_word()) {
    const DumpWords item = text.word() == "ITEM:" ? text.words() : DumpWords{};
    // A run that pours its grains in starts with empty frames.
    if (!item.empty() && item.front() == "ATOMS" && count > 0)
      return read_dump_atoms(text, {item.begin() + 1, item.end()}, count, box, request);
    text.next_line();
    if (item == DumpWords{"NUMBER", "OF", "ATOMS"} && text.find_word())
      count = read_atom_count(text);
    if (has_word(item, "BOUNDS")) box = read_dump_box(text, item);
  }
  throw InputError("the file has no atoms: expected ITEM: NUMBER OF ATOMS and ITEM: ATOMS");
}

}  // namespace raykiln
