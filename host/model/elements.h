#pragma once

#include <optional>
#include <string_view>

#include "physics/math/vector.h"

namespace raykiln {

/// How the particles of one species are drawn. Without a radius, their spacing gives one.
struct SpeciesStyle {
  std::optional<double> radius;
  Rgb color;
};

/// Of a symbol in any letter case. Zero if it is none.
int atomic_number(std::string_view symbol);

/// The van der Waals radius in ångströms, and Jmol's colour. What is no element is pink.
SpeciesStyle style_of_element(int number);

/// For the numbered types of a simulation, from 0. Close numbers get distant colours.
SpeciesStyle style_of_type(size_t index);

}  // namespace raykiln
