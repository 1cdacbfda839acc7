#include "host/model/gemmi_atoms.h"

#include <gemmi/cif.hpp>
#include <gemmi/numb.hpp>
#include <optional>

#include "host/model/gemmi_crystal.h"

// The tables are read directly. gemmi's own structures need many more columns, and take quadratic
// time over a long chain.

namespace raykiln {
namespace {

namespace cif = gemmi::cif;

/// Without its quotes. Empty if it is missing or unknown.
std::string_view text_at(const cif::Column& column, int row) {
  if (row >= column.length() || cif::is_null(column.at(row))) return {};
  const std::string_view text = column.at(row);
  return text[0] == '"' || text[0] == '\'' ? text.substr(1, text.size() - 2) : text;
}

struct Coordinates {
  std::array<cif::Column, 3> axes;
  bool are_fractional = false;

  /// Nothing if they are unknown.
  [[nodiscard]] std::optional<gemmi::Vec3> at(int row) const {
    gemmi::Vec3 point;
    for (int axis = 0; axis < 3; ++axis) {
      const std::string& text = axes[axis].at(row);
      if (cif::is_null(text)) return std::nullopt;
      point.at(axis) = cif::as_number(text);
      if (std::isnan(point.at(axis)))
        gemmi::fail("atom ", std::to_string(row + 1), ": expected a coordinate, found '", text,
                    "'");
    }
    return point;
  }

  [[nodiscard]] int known() const {
    const cif::Column& x = axes[0];
    if (!x) return 0;
    for (const cif::Column& other : axes) {
      if (other.length() != x.length()) gemmi::fail("expected y and z beside ", *x.get_tag());
    }
    return static_cast<int>(std::count_if(
        x.begin(), x.end(), [](const std::string& text) { return !cif::is_null(text); }));
  }
};

struct AtomTable {
  Coordinates coordinates;
  cif::Column symbols, names, residues, models;

  /// The block's atoms, from the fullest of its sets of coordinates.
  static std::optional<AtomTable> in(cif::Block& block) {
    const auto among = [&](std::string_view category, std::initializer_list<std::string> patterns) {
      Coordinates best;
      for (std::string pattern : patterns) {
        Coordinates set{{}, pattern == "fract_?"};
        const size_t letter = pattern.find('?');
        for (size_t axis = 0; axis < 3; ++axis) {
          pattern[letter] = "xyz"[axis];
          set.axes[axis] = find_item(block, category, {pattern});
        }
        if (set.known() > best.known()) best = set;
      }
      return best;
    };
    // A macromolecule is shown as it is, and a small one as a crystal.
    const bool is_macromolecule = block.has_tag("_atom_site.Cartn_x");
    const Coordinates sites = is_macromolecule ? among("_atom_site", {"Cartn_?"})
                                               : among("_atom_site", {"fract_?", "Cartn_?"});
    if (sites.known() > 0) {
      return AtomTable{sites, find_item(block, "_atom_site", {"type_symbol"}),
                       find_item(block, "_atom_site", {"label_atom_id", "auth_atom_id", "label"}),
                       find_item(block, "_atom_site", {"label_comp_id", "auth_comp_id"}),
                       find_item(block, "_atom_site", {"pdbx_PDB_model_num"})};
    }
    const Coordinates ligand =
        among("_chem_comp_atom", {"pdbx_model_Cartn_?_ideal", "model_Cartn_?", "?"});
    if (ligand.known() == 0) return std::nullopt;
    return AtomTable{ligand,
                     find_item(block, "_chem_comp_atom", {"type_symbol"}),
                     find_item(block, "_chem_comp_atom", {"atom_id"}),
                     find_item(block, "_chem_comp_atom", {"comp_id"}),
                     {}};
  }
};

CifSummary read_block(cif::Block& block, const AtomTable& table,
                      const std::function<void(const CifAtom&)>& take) {
  std::optional<Crystal> crystal;
  if (table.coordinates.are_fractional) crystal.emplace(block);
  const cif::Column flags = find_item(block, "_atom_site", {"calc_flag"});
  CifSummary summary;
  for (int row = 0, rows = table.coordinates.axes[0].length(); row < rows; ++row) {
    if (text_at(table.models, row) != text_at(table.models, 0)) {
      summary.has_more = true;
      continue;
    }
    const auto point = text_at(flags, row) == "dum" ? std::nullopt : table.coordinates.at(row);
    ++(point ? summary.placed : summary.unplaced);
    if (!point) continue;
    const auto place = [&](const gemmi::Vec3& p) {
      take({p.x, p.y, p.z, text_at(table.symbols, row), text_at(table.names, row),
            text_at(table.residues, row)});
    };
    if (crystal) {
      for (const gemmi::Position& copy : crystal->copies_of(gemmi::Fractional(*point))) place(copy);
    } else {
      place(*point);
    }
  }
  return summary;
}

}  // namespace

CifSummary parse_cif(const std::string& text, const std::function<void(const CifAtom&)>& take) {
  cif::Document document = cif::read_memory(text.data(), text.size(), "line");
  CifSummary summary;
  for (cif::Block& block : document.blocks) {
    const auto table = AtomTable::in(block);
    if (!table) continue;
    if (summary.placed > 0) return {summary.placed, summary.unplaced, true};
    summary = read_block(block, *table, take);
  }
  return summary;
}

}  // namespace raykiln
