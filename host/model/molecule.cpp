#include <gemmi/cif.hpp>
#include <gemmi/mmcif.hpp>
#include <gemmi/pdb.hpp>
#include <map>

#include "host/model/elements.h"
#include "host/model/particle_builder.h"
#include "host/text.h"

namespace raykiln {
namespace {

/// Every atom of the first model, water and alternate positions included.
template <class Parse>
Model read_structure(Parse parse, const ModelRequest& request) {
  gemmi::Structure structure;
  try {
    structure = parse();
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    throw InputError("{}", excerpt(error.what(), 200));
  }
  if (structure.models.empty() || structure.models.front().chains.empty()) {
    throw InputError("the file has no atoms with Cartesian coordinates");
  }
  ParticleBuilder particles(request, 0);
  std::map<gemmi::El, AtomStyle> styles;
  for (const gemmi::CRA& found : structure.models.front().all()) {
    const gemmi::Atom& atom = *found.atom;
    if (!styles.contains(atom.element.elem))
      styles[atom.element.elem] = atom_style(atom.element.name());
    const AtomStyle& style = styles[atom.element.elem];
    particles.add({atom.pos.x, atom.pos.y, atom.pos.z}, style.radius, style.color);
  }
  return particles.finish();
}

}  // namespace

Model read_pdb(std::string_view bytes, const ModelRequest& request) {
  return read_structure(
      [&] { return gemmi::read_pdb_from_memory(bytes.data(), bytes.size(), "line"); }, request);
}

Model read_mmcif(std::string_view bytes, const ModelRequest& request) {
  return read_structure(
      [&] {
        const gemmi::cif::Document document =
            gemmi::cif::read_memory(bytes.data(), bytes.size(), "line");
        return document.blocks.empty() ? gemmi::Structure{} : gemmi::make_structure(document);
      },
      request);
}

}  // namespace raykiln
