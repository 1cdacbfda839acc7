#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "host/model/atom_names.h"
#include "host/model/elements.h"
#include "host/model/model.h"

namespace raykiln {

/// Numbers the species that a file names. Only all of them together tell whether "1" and "B" are
/// hydrogen and boron, or a simulation's types.
class SpeciesList {
 public:
  /// Of labels that are numbers.
  enum class Meaning : uint8_t { unknown, atomic_numbers, types };

  /// For a file that says which.
  void declare(Meaning meaning) { meaning_ = meaning; }

  uint32_t of_label(std::string_view label);
  uint32_t of_atom(const AtomName& atom);

  /// By their numbers. Dummy sites get a radius of zero. Warns of those, and of unknown elements.
  [[nodiscard]] std::vector<SpeciesStyle> styles(const ModelRequest& request) const;

 private:
  struct Species {
    std::string label;
    int element;
    std::optional<uint32_t> number;  ///< If the label is one.
  };

  void add(std::string_view label, int element);
  [[nodiscard]] bool has_label(std::string_view label) const;
  [[nodiscard]] bool are_types() const;
  [[nodiscard]] std::vector<SpeciesStyle> type_styles() const;

  Meaning meaning_ = Meaning::unknown;
  std::unordered_map<std::string, uint32_t> indices_;
  std::vector<Species> species_;
  bool has_bare_labels_ = false;
};

}  // namespace raykiln
