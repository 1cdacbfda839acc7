#include "host/model/gemmi_crystal.h"

#include <gemmi/numb.hpp>

namespace raykiln {
namespace {

namespace cif = gemmi::cif;

gemmi::UnitCell read_cell(cif::Block& block) {
  const auto number = [&](const char* item, double missing) {
    const cif::Column column = find_item(block, "_cell", {item});
    const double value = column.length() > 0 ? cif::as_number(column.at(0)) : missing;
    if (!(value > 0)) gemmi::fail("fractional coordinates need a positive _cell_", item);
    return value;
  };
  const std::array lengths{number("length_a", 0), number("length_b", 0), number("length_c", 0)};
  const gemmi::UnitCell cell(lengths[0], lengths[1], lengths[2], number("angle_alpha", 90),
                             number("angle_beta", 90), number("angle_gamma", 90));
  if (!(cell.volume > 0)) gemmi::fail("the cell's angles leave it no volume");
  return cell;
}

/// gemmi takes "x+1/2", but not "x+0.5".
std::string with_fractions(const std::string& operation) {
  std::string text;
  for (size_t at = 0; at < operation.size();) {
    const size_t length = std::max<size_t>(std::strspn(&operation[at], "0123456789."), 1);
    const std::string part = operation.substr(at, length);
    const double value = cif::as_number(part);
    if (value > gemmi::Op::DEN) gemmi::fail("expected a symmetry operation, found ", operation);
    const bool is_decimal = part.find('.') != std::string::npos && value >= 0;
    text += is_decimal ? std::to_string(std::lround(value * gemmi::Op::DEN)) + "/" +
                             std::to_string(gemmi::Op::DEN)
                       : part;
    at += length;
  }
  return text;
}

/// Empty if it is missing or unknown.
std::string symmetry_item(cif::Block& block, std::string_view item, std::string_view older_item) {
  for (const cif::Column& column :
       {find_item(block, "_space_group", {item}), find_item(block, "_symmetry", {older_item})}) {
    if (column.length() > 0 && !cif::is_null(column.at(0))) return column.str(0);
  }
  return {};
}

/// SHELX brackets screw axes, as in P2(1)/c, and the ICSD marks the two origins with S and Z.
std::string plain_symbol(std::string name) {
  const size_t size = name.size();
  if (size > 2 && name[size - 2] == ' ' && (name.back() == 'S' || name.back() == 'Z'))
    name.replace(size - 2, 2, name.back() == 'S' ? ":1" : ":2");
  name.erase(std::remove_if(name.begin(), name.end(), [](char c) { return c == '(' || c == ')'; }),
             name.end());
  return name;
}

/// A list settles the origin and the axes, which a group's name may leave open.
std::vector<gemmi::Op> read_operations(cif::Block& block, const gemmi::UnitCell& cell) {
  cif::Column listed = find_item(block, "_space_group_symop", {"operation_xyz"});
  if (!listed) listed = find_item(block, "_symmetry_equiv", {"pos_as_xyz"});
  std::vector<gemmi::Op> operations;
  for (int row = 0; row < listed.length(); ++row) {
    if (!cif::is_null(listed[row]))
      operations.push_back(gemmi::parse_triplet(with_fractions(listed.str(row))));
  }
  if (!operations.empty()) return operations;

  const std::string hall = symmetry_item(block, "name_Hall", "space_group_name_Hall");
  if (!hall.empty()) return gemmi::symops_from_hall(hall.c_str()).all_ops_sorted();
  std::string name = symmetry_item(block, "name_H-M_alt", "space_group_name_H-M");
  if (name.empty()) name = symmetry_item(block, "IT_number", "Int_Tables_number");
  if (name.empty()) return {gemmi::Op::identity()};
  const gemmi::SpaceGroup* group =
      gemmi::find_spacegroup_by_name(plain_symbol(name), cell.alpha, cell.gamma);
  if (group == nullptr)
    gemmi::fail("the space group '", name, "' is unknown, and its operations are not listed");
  return group->operations().all_ops_sorted();
}

}  // namespace

cif::Column find_item(cif::Block& block, std::string_view category,
                      std::initializer_list<std::string_view> items) {
  for (const std::string_view item : items) {
    for (const char* joint : {".", "_"}) {
      if (const cif::Column column =
              block.find_values(std::string(category).append(joint).append(item)))
        return column;
    }
  }
  return {};
}

Crystal::Crystal(cif::Block& block)
    : cell_(read_cell(block)), operations_(read_operations(block, cell_)) {}

std::vector<gemmi::Position> Crystal::copies_of(const gemmi::Fractional& site) const {
  // Coordinates are rounded, so a site on a face or an axis is only nearly so.
  constexpr double same_site_angstroms = 0.1;
  const auto wrapped = [](double share) { return share - std::floor(share + 1e-4); };
  std::vector<gemmi::Fractional> copies;
  std::vector<gemmi::Position> positions;
  for (const gemmi::Op& operation : operations_) {
    const auto [x, y, z] = operation.apply_to_xyz({site.x, site.y, site.z});
    const gemmi::Fractional copy(wrapped(x), wrapped(y), wrapped(z));
    const auto coincides = [&](const gemmi::Fractional& other) {
      return cell_.distance_sq(copy, other) < gemmi::sq(same_site_angstroms);
    };
    if (std::any_of(copies.begin(), copies.end(), coincides)) continue;
    copies.push_back(copy);
    positions.push_back(cell_.orthogonalize(copy));
  }
  return positions;
}

}  // namespace raykiln
