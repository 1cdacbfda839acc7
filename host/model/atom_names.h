#pragma once

#include <string_view>

// These give an atomic number, zero if it is unknown, or `dummy_site`.

namespace raykiln {

/// A force field's massless site, such as the fourth in TIP4P water.
inline constexpr int dummy_site = -1;

/// What a molecule's file calls an atom. Any part may be empty.
struct AtomName {
  std::string_view symbol, name, residue;
  bool starts_with_symbol =
      false;  ///< The name's place in its columns shows a symbol of two letters.
};

int element_of_atom(const AtomName& atom);

/// For a symbol, or a label that stands alone such as "C12", "Fe3+" or "OW".
int element_of_label(std::string_view label);

/// The first run of letters.
std::string_view letters_of(std::string_view name);

}  // namespace raykiln
