#include "host/model/particle_table.h"

namespace raykiln {
namespace {

constexpr size_t gro_first_coordinate = 20;

/// It follows the precision, and shows as the distance between two decimal points.
size_t gro_column_width(LineReader text) {
  const std::string_view line = text.whole_line();
  const size_t first = line.find('.', gro_first_coordinate);
  const size_t second = first < line.size() ? line.find('.', first + 1) : first;
  return second < line.size() ? second - first : 8;
}

}  // namespace

Model read_gro(std::string_view bytes, const ModelRequest& request) {
  constexpr double angstroms_per_nanometre = 10;
  LineReader text(bytes);
  text.next_line();
  const size_t count = read_atom_count(text);
  const size_t width = gro_column_width(text);
  ParticleTable table(request, count);
  for (size_t i = 0; i < count; ++i, text.next_line()) {
    if (text.at_end()) find_atom(text, i, count);
    const std::string_view line = text.whole_line();
    const Vec3d position =
        angstroms_per_nanometre * text.triple_in_columns(line, gro_first_coordinate, width);
    located(text, [&] {
      table.add(position, {.name = columns_of(line, 10, 5), .residue = columns_of(line, 5, 5)});
    });
  }
  if (text.find_word() && !to_number(text.word()))
    text.fail(fmt::format("expected the box after {} atoms, as the second line says", count));
  text.next_line();
  if (text.find_word()) warn_of_more_frames(request);
  return table.finish();
}

}  // namespace raykiln
