#pragma once

#include <span>

#include "host/model/file_colors.h"
#include "host/model/line_reader.h"
#include "host/model/particle_builder.h"
#include "host/model/species_list.h"

namespace raykiln {

/// What a column of text holds. Those before `species` are numbers.
enum class ColumnRole : uint8_t { x, y, z, red, green, blue, radius, diameter, species, other };

/// Gathers particles whose look is known only at the end of their file, once the range of its
/// colours and the meaning of its species can be decided for all of them.
class ParticleTable {
 public:
  /// Every row must have the same parts.
  struct Row {
    Vec3d position{};
    std::optional<uint32_t> species{};  ///< From `species()`.
    std::optional<double> radius{};
    std::optional<Vec3d> color{};  ///< In sRGB, up to 1, 255 or 65,535.
  };

  ParticleTable(const ModelRequest& request, size_t expected_count)
      : request_(request), particles_(request.scene, request.radius, expected_count) {}

  SpeciesList& species() { return species_; }

  /// Reads these columns, and stays on the line.
  Row read_row(LineReader& text, std::span<const ColumnRole> columns);

  void add(const Row& row);
  void add(Vec3d position, const AtomName& atom) { add({position, species_.of_atom(atom)}); }

  /// Throws `InputError` if there are none.
  Model finish();

 private:
  const ModelRequest& request_;
  ParticleBuilder particles_;
  SpeciesList species_;
  std::vector<uint32_t> species_column_;
  FileColors colors_;
};

/// Reads the number of atoms that a file announces, which the rest of it must have room for.
size_t read_atom_count(LineReader& text);

/// Moves to the line of the next atom, which must exist.
void find_atom(LineReader& text, size_t index, size_t count);

void warn_of_more_frames(const ModelRequest& request);

}  // namespace raykiln
