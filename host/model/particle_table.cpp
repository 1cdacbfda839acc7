#include "host/model/particle_table.h"

namespace raykiln {

ParticleTable::Row ParticleTable::read_row(LineReader& text, std::span<const ColumnRole> columns) {
  using enum ColumnRole;
  std::array<double, static_cast<size_t>(species)> numbers{};
  uint32_t found = 0;
  Row row;
  for (const ColumnRole role : columns) {
    found |= 1U << static_cast<uint32_t>(role);
    if (role < species) {
      numbers[static_cast<size_t>(role)] = text.number();
      continue;
    }
    const std::string_view word = text.word();
    if (word.empty()) text.fail(fmt::format("expected {} columns", columns.size()));
    if (role == species) row.species = species_.of_label(word);
  }
  const auto has = [&](ColumnRole role) { return (found >> static_cast<uint32_t>(role) & 1) != 0; };
  const auto value = [&](ColumnRole role) { return numbers[static_cast<size_t>(role)]; };
  row.position = {value(x), value(y), value(z)};
  if (has(red) && has(green) && has(blue)) row.color = {value(red), value(green), value(blue)};
  if (has(diameter)) row.radius = value(diameter) / 2;
  if (has(radius)) row.radius = value(radius);
  return row;
}

void ParticleTable::add(const Row& row) {
  const size_t index = particles_.size();
  particles_.add(row.position, row.radius, std::nullopt);
  if (particles_.size() == index) return;
  if (row.species) species_column_.push_back(*row.species);
  if (row.color) colors_.add(*row.color);
}

Model ParticleTable::finish() {
  const std::vector<SpeciesStyle> styles = species_.styles(request_);
  for (size_t i = 0; i < species_column_.size(); ++i) {
    const auto& [radius, color] = styles[species_column_[i]];
    particles_.set_color(i, color);
    if (radius) particles_.suggest_radius(i, *radius);
  }
  const std::vector<PackedColor> colors = colors_.take();
  for (size_t i = 0; i < colors.size(); ++i) particles_.set_color(i, colors[i].unpack());
  return particles_.finish(styles.empty() ? ParticleBuilder::overlapping : ParticleBuilder::apart);
}

size_t read_atom_count(LineReader& text) {
  const auto count = text.number<size_t>();
  constexpr size_t shortest_row = 4;
  if (count > text.rest().size() / shortest_row) {
    text.fail(fmt::format("the file is cut short: {} more bytes cannot hold {} atoms",
                          text.rest().size(), count));
  }
  text.next_line();
  return count;
}

void find_atom(LineReader& text, size_t index, size_t count) {
  if (!text.find_word())
    text.fail(fmt::format("the file is cut short after {} of its {} atoms", index, count));
}

void warn_of_more_frames(const ModelRequest& request) {
  request.warn("the file has more frames or models; only the first is shown");
}

}  // namespace raykiln
