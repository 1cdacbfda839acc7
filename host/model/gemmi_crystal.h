#pragma once

#include <gemmi/cifdoc.hpp>
#include <gemmi/symmetry.hpp>
#include <gemmi/unitcell.hpp>
#include <string_view>

namespace raykiln {

/// The first of these items that the block has. Dictionaries differ on what joins it to its
/// category.
gemmi::cif::Column find_item(gemmi::cif::Block& block, std::string_view category,
                             std::initializer_list<std::string_view> items);

/// A CIF block's unit cell and symmetry. Throws `std::exception`.
class Crystal {
 public:
  explicit Crystal(gemmi::cif::Block& block);

  /// The distinct places in the cell that symmetry takes a site to.
  [[nodiscard]] std::vector<gemmi::Position> copies_of(const gemmi::Fractional& site) const;

 private:
  gemmi::UnitCell cell_;
  std::vector<gemmi::Op> operations_;
};

}  // namespace raykiln
