#include "host/model/gemmi_atoms.h"
#include "host/model/particle_table.h"

namespace raykiln {

Model read_cif(std::string_view bytes, const ModelRequest& request) {
  LineReader start(bytes);
  while (start.find_word() && start.rest().starts_with('#')) start.next_line();
  // Some predictors write their table with no block around it.
  std::string text = lower_case(start.rest().substr(0, 5)) == "loop_" ? "data_atoms " : "";
  text += bytes;
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');

  ParticleTable table(request, 0);
  SpeciesList& species = table.species();
  CifSummary summary;
  try {
    summary = parse_cif(text, [&](const CifAtom& atom) {
      const bool has_only_label = atom.residue.empty() && atom.symbol.empty();
      table.add({{atom.x, atom.y, atom.z},
                 has_only_label ? species.of_label(atom.name)
                                : species.of_atom({atom.symbol, atom.name, atom.residue})});
    });
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    throw InputError("{}", excerpt(error.what(), 200));
  }
  if (summary.placed == 0) throw InputError("the file has no atoms with coordinates");
  if (summary.unplaced > 0)
    request.warn(fmt::format("atoms with no coordinates are left out: {}", summary.unplaced));
  if (summary.has_more) warn_of_more_frames(request);
  return table.finish();
}

}  // namespace raykiln
