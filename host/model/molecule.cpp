#include "host/model/elements.h"
#include "host/model/gemmi_atoms.h"
#include "host/model/line_reader.h"
#include "host/model/particle_builder.h"

namespace raykiln {
namespace {

/// gemmi reads a damaged coordinate as zero, and stops without a word at a zero byte or a cut.
void check_pdb(std::string_view bytes) {
  bool ends_among_atoms = false;
  size_t previous_length = 0;
  for (LineReader text(bytes); text.find_word(); text.next_line()) {
    const std::string_view line = text.rest_of_line();
    if (line.find('\0') != std::string_view::npos) text.fail("expected text, found a zero byte");
    ends_among_atoms = line.starts_with("ATOM") || line.starts_with("HETATM");
    if (!ends_among_atoms) continue;
    if (line.size() < 54 || (text.at_end() && line.size() + 3 < previous_length))
      text.fail("this atom's line is cut short");
    previous_length = line.size();
    for (const size_t column : {30, 38, 46}) {
      const std::string_view field = line.substr(column, 8);
      const std::string_view digits = LineReader(field).rest_of_line();
      double value = 0;
      if (digits.empty() ||
          std::from_chars(digits.data(), digits.data() + digits.size(), value).ptr !=
              digits.data() + digits.size()) {
        text.fail(fmt::format("expected a coordinate in columns {} to {}, found '{}'", column + 1,
                              column + 8, excerpt(field)));
      }
    }
  }
  // Programs that write a HEADER also close the file.
  if (ends_among_atoms && bytes.starts_with("HEADER"))
    throw InputError("the file is cut short: expected END");
}

Model read_atoms(std::vector<Atom> (*parse)(const std::string&), std::string_view bytes,
                 const ModelRequest& request) {
  std::string text(bytes);
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  std::vector<Atom> atoms;
  try {
    atoms = parse(text);
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    throw InputError("{}", excerpt(error.what(), 200));
  }
  if (atoms.empty()) throw InputError("the file has no atoms with Cartesian coordinates");
  ParticleBuilder particles(request.scene, request.radius, atoms.size());
  AtomStyles styles;
  for (const Atom& atom : atoms)
    particles.add({atom.x, atom.y, atom.z}, styles[atom.symbol].radius, styles[atom.symbol].color);
  return particles.finish();
}

}  // namespace

Model read_pdb(std::string_view bytes, const ModelRequest& request) {
  check_pdb(bytes);
  return read_atoms(parse_pdb, bytes, request);
}

Model read_mmcif(std::string_view bytes, const ModelRequest& request) {
  return read_atoms(parse_mmcif, bytes, request);
}

}  // namespace raykiln
