#pragma once

#include <string_view>

#include "raykiln/math/vector.h"

namespace raykiln {

/// How an atom is drawn: its van der Waals radius in ångströms, and its usual colour.
struct AtomStyle {
  double radius;
  Rgb color;
};

/// By a symbol in any letter case, a label such as "C12", or an atomic number.
AtomStyle atom_style(std::string_view species);

}  // namespace raykiln
