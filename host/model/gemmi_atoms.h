#pragma once

#include <functional>
#include <string>
#include <string_view>

// Only gemmi_*.cpp see gemmi's parsers. They are C++17, as Clang rejects gemmi 0.5 in C++20.

namespace raykiln {

struct CifAtom {
  double x, y, z;
  std::string_view symbol, name, residue;  ///< Empty where the file has none.
};

struct CifSummary {
  size_t placed = 0, unplaced = 0;  ///< Atoms with coordinates, and without.
  bool has_more = false;            ///< Models or blocks.
};

/// Hands over the atoms of a macromolecule's first model, of a crystal's unit cell or of a ligand's
/// definition. Throws `std::exception`.
CifSummary parse_cif(const std::string& text, const std::function<void(const CifAtom&)>& take);

}  // namespace raykiln
