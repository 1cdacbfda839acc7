#pragma once

#include <map>
#include <string_view>

#include "raykiln/math/vector.h"

namespace raykiln {

/// How an atom is drawn: its van der Waals radius in ångströms, and its usual colour.
struct AtomStyle {
  double radius;
  Rgb color;
};

class AtomStyles {
 public:
  /// By a symbol in any letter case, a label such as "C12" or "OW", or an atomic number. The text
  /// must outlive this.
  const AtomStyle& operator[](std::string_view species);

 private:
  std::map<std::string_view, AtomStyle> known_;
};

}  // namespace raykiln
