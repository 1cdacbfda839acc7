#include "host/model/species_list.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "host/model/line_reader.h"

namespace raykiln {
namespace {

void warn_of_labels(const ModelRequest& request, std::string_view what,
                    const std::set<std::string>& labels) {
  if (labels.empty()) return;
  request.warn(fmt::format("{}: {}", what, excerpt(fmt::to_string(fmt::join(labels, ", ")))));
}

}  // namespace

uint32_t SpeciesList::of_label(std::string_view label) {
  const auto [entry, is_new] = indices_.try_emplace(std::string(label), species_.size());
  if (is_new) add(label, element_of_label(label));
  has_bare_labels_ = true;
  return entry->second;
}

uint32_t SpeciesList::of_atom(const AtomName& atom) {
  const bool has_symbol = atomic_number(atom.symbol) != 0;
  std::string key(atom.symbol);
  if (!has_symbol)
    key.append("\n")
        .append(atom.name)
        .append(atom.starts_with_symbol ? "\r" : "\n")
        .append(atom.residue);
  const auto [entry, is_new] = indices_.try_emplace(std::move(key), species_.size());
  if (is_new) add(has_symbol ? atom.symbol : atom.name, element_of_atom(atom));
  return entry->second;
}

void SpeciesList::add(std::string_view label, int element) {
  // Tables of floats write even a type with decimals.
  const double value = to_number(label).value_or(-1);
  const bool is_number = value >= 0 && value < 1e9 && value == std::floor(value);
  species_.push_back({std::string(label), element, {}});
  if (!is_number) return;
  constexpr int last_element = 118;
  species_.back().number = static_cast<uint32_t>(value);
  species_.back().element = value <= last_element ? static_cast<int>(value) : 0;
}

bool SpeciesList::has_label(std::string_view label) const {
  return std::ranges::count(species_, label, &Species::label) > 0;
}

bool SpeciesList::are_types() const {
  const auto count = [&](auto holds) { return std::ranges::count_if(species_, holds); };
  const auto unknown = count([](const Species& s) { return s.element == 0; });
  if (count([](const Species& s) { return !s.number; }) == 0) {
    if (meaning_ != Meaning::unknown) return meaning_ == Meaning::types;
    // Types count up from 0 or 1, while chemistry has carbon or something heavier, and no helium.
    return unknown > 0 || count([](const Species& s) { return s.element == 2; }) > 0 ||
           count([](const Species& s) { return s.element >= 6; }) == 0;
  }
  // Martini's beads: BB is in each protein's backbone, and GL1 in each lipid's glycerol.
  return 2 * unknown > std::ssize(species_) || has_label("BB") || has_label("GL1") ||
         count([](const Species& s) { return s.element > 0; }) == 0 ||
         count([](const Species& s) { return s.element == 0 && letters_of(s.label) == "A"; }) > 0;
}

std::vector<SpeciesStyle> SpeciesList::type_styles() const {
  // A number keeps its colour from file to file, whichever others there are.
  const bool from_zero =
      std::ranges::any_of(species_, [](const Species& s) { return s.number == 0U; });
  const auto index_of = [&](uint32_t number) { return from_zero ? number : number - 1; };
  size_t next = 0;
  std::map<std::string_view, size_t> named;
  for (const Species& species : species_) {
    if (species.number) {
      next = std::max<size_t>(next, index_of(*species.number) + 1);
    } else {
      named.try_emplace(species.label);
    }
  }
  for (auto& [label, index] : named) index = next++;
  std::vector<SpeciesStyle> styles;
  styles.reserve(species_.size());
  for (const Species& species : species_)
    styles.push_back(
        style_of_type(species.number ? index_of(*species.number) : named[species.label]));
  return styles;
}

std::vector<SpeciesStyle> SpeciesList::styles(const ModelRequest& request) const {
  if (are_types()) return type_styles();
  // A protein saved with its atoms' names for labels, where CA is no calcium.
  const bool labels_are_names = has_bare_labels_ && has_label("CB");
  std::vector<SpeciesStyle> styles;
  std::set<std::string> dummies;
  std::set<std::string> unknown;
  for (const auto& [label, labelled, number] : species_) {
    const int element = labels_are_names && !number ? element_of_atom({.name = label}) : labelled;
    styles.push_back(element == dummy_site ? SpeciesStyle{0, {}} : style_of_element(element));
    if (element <= 0) (element == 0 ? unknown : dummies).insert(label);
  }
  warn_of_labels(request, "dummy sites are left out", dummies);
  warn_of_labels(request, "atoms of no known element are pink", unknown);
  return styles;
}

}  // namespace raykiln
