#include "host/model/gemmi_atoms.h"

#include <gemmi/cif.hpp>
#include <gemmi/mmcif.hpp>
#include <gemmi/pdb.hpp>

namespace raykiln {
namespace {

std::vector<Atom> atoms_of(const gemmi::Structure& structure) {
  std::vector<Atom> atoms;
  if (structure.models.empty()) return atoms;
  for (const gemmi::Chain& chain : structure.models.front().chains) {
    for (const gemmi::Residue& residue : chain.residues) {
      for (const gemmi::Atom& atom : residue.atoms)
        atoms.push_back({atom.pos.x, atom.pos.y, atom.pos.z, atom.element.name()});
    }
  }
  return atoms;
}

}  // namespace

std::vector<Atom> parse_pdb(const std::string& text) {
  return atoms_of(gemmi::read_pdb_from_memory(text.data(), text.size(), "line"));
}

std::vector<Atom> parse_mmcif(const std::string& text) {
  gemmi::cif::Document document = gemmi::cif::read_memory(text.data(), text.size(), "line");
  if (document.blocks.empty()) return {};
  // NOLINTNEXTLINE(performance-move-const-arg): later versions of gemmi take the document over.
  return atoms_of(gemmi::make_structure(std::move(document)));
}

}  // namespace raykiln
