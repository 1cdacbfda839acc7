#include "host/model/atom_names.h"

#include <array>
#include <gemmi/resinfo.hpp>

#include "host/input/text.h"
#include "host/model/elements.h"

namespace raykiln {
namespace {

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

/// Of a symbol, or of CHARMM's name for an ion, in lower case.
int element_of_ion(std::string_view name) {
  constexpr auto ions =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"lit", "Li"},
                                                                    {"sod", "Na"},
                                                                    {"pot", "K"},
                                                                    {"rub", "Rb"},
                                                                    {"ces", "Cs"},
                                                                    {"cal", "Ca"},
                                                                    {"bar", "Ba"},
                                                                    {"cad", "Cd"},
                                                                    {"cla", "Cl"},
                                                                    {"iod", "I"}});
  for (const auto& [ion, symbol] : ions) {
    if (name == ion) return atomic_number(symbol);
  }
  return atomic_number(name);
}

bool names_dummy(std::string_view name) {
  return is_among(name, {"x", "xx", "bq", "du", "dum", "m", "mw", "ep", "epw", "lp", "q", "vs"});
}

/// Within a molecule, CA is a carbon and HG a hydrogen, but FE and CL are what they seem.
bool begins_with_two_letter_symbol(const AtomName& atom, std::string_view name) {
  const std::string_view letters = letters_of(atom.name);
  const bool is_capitalised = letters.size() == 2 && letters[0] != name[0] && letters[1] == name[1];
  if (is_capitalised || atom.starts_with_symbol ||
      is_among(name.substr(0, 2), {"cl", "cu", "ni", "se", "si"}))
    return true;
  return name.find_first_of("hcnosp") != 0 &&
         !gemmi::find_tabulated_residue(std::string(atom.residue)).is_amino_acid();
}

}  // namespace

std::string_view letters_of(std::string_view name) {
  const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0; };
  const auto* const start = std::ranges::find_if(name, is_letter);
  return {start, std::find_if_not(start, name.end(), is_letter)};
}

int element_of_label(std::string_view label) {
  const std::string name = lower_case(letters_of(label));
  if (names_dummy(name)) return dummy_site;
  if (const int element = element_of_ion(name)) return element;
  return atomic_number(name == "wat" ? "O" : name.substr(0, 1));
}

int element_of_atom(const AtomName& atom) {
  if (const int element = atomic_number(letters_of(atom.symbol))) return element;
  const std::string name = lower_case(letters_of(atom.name));
  if (atom.symbol == "X" && !names_dummy(name)) return 0;
  const std::string residue = lower_case(letters_of(atom.residue));
  if (names_dummy(name) || (name == "om" && residue == "swm")) return dummy_site;

  // An ion is a residue of its own, which is named after it.
  const int ion = element_of_ion(name);
  const bool is_alone = residue.empty() ? name.size() == 3 || name == "na"
                                        : residue == "ion" || element_of_ion(residue) == ion;
  if (ion != 0 && is_alone) return ion;

  if (name.size() >= 2 && begins_with_two_letter_symbol(atom, name)) {
    if (const int element = atomic_number(name.substr(0, 2))) return element;
  }
  // Virtual masses, Drude particles, lone pairs, extra points and NMR's pseudo-atoms.
  return name.find_first_of("mdleq") == 0 ? dummy_site : atomic_number(name.substr(0, 1));
}

}  // namespace raykiln
