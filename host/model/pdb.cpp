#include "host/model/particle_table.h"

namespace raykiln {
namespace {

bool is_atom_record(std::string_view line) {
  return line.starts_with("ATOM") || line.starts_with("HETATM");
}

/// The format starts names in column 14, and in 13 only after a symbol of two letters. Many
/// programs start them all in 13.
bool aligns_names(LineReader text) {
  for (; text.find_word(); text.next_line()) {
    const std::string_view line = text.rest_of_line();
    if (is_atom_record(line) && columns_of(line, 12, 1).empty()) return true;
  }
  return false;
}

class PdbReader {
 public:
  PdbReader(std::string_view bytes, const ModelRequest& request)
      : text_(bytes), request_(request), table_(request, 0), aligns_names_(aligns_names(text_)) {}

  /// In a biological assembly, the models are the copies that make it up.
  Model read(bool joins_models) {
    bool is_from_archive = false;
    bool ends_among_atoms = false;
    bool model_ended = false;
    for (; text_.find_word(); text_.next_line()) {
      const std::string_view line = text_.rest_of_line();
      // A crash leaves runs of those, which could hide any number of lines.
      if (line.find('\0') != std::string_view::npos) text_.fail("expected text, found a zero byte");
      if (line.starts_with('\x1b')) text_.fail("expected text, found a terminal's colour code");
      ends_among_atoms = is_atom_record(line);
      if (ends_among_atoms && model_ended) {
        warn_of_more_frames(request_);
        return table_.finish();
      }
      if (ends_among_atoms) {
        read_atom(line);
        continue;
      }
      is_from_archive = is_from_archive || line.starts_with("SEQRES");
      if (line.starts_with("EXPDTA") && line.find("NMR") != std::string_view::npos)
        joins_models = false;
      const std::string_view record = LineReader(line).word();
      const bool parts_models = record == "ENDMDL" || record.starts_with("MODEL");
      if (record == "END" || (parts_models && !joins_models)) model_ended = previous_length_ > 0;
    }
    if (previous_length_ == 0) throw InputError("the file has no atoms");
    if (ends_among_atoms && is_from_archive)
      throw InputError("the file is cut short: expected END");
    return table_.finish();
  }

 private:
  void read_atom(std::string_view line) {
    if (line.size() < 54 || (text_.at_end() && line.size() + 3 < previous_length_))
      text_.fail("this atom's line is cut short");
    previous_length_ = line.size();
    const Vec3d position = text_.triple_in_columns(line, 30, 8);
    const AtomName name{columns_of(line, 76, 2), columns_of(line, 12, 4), columns_of(line, 17, 4),
                        aligns_names_ && std::isalpha(static_cast<unsigned char>(line[12])) != 0 &&
                            line[15] == ' '};
    located(text_, [&] { table_.add(position, name); });
  }

  LineReader text_;
  const ModelRequest& request_;
  ParticleTable table_;
  bool aligns_names_;
  size_t previous_length_ = 0;
};

}  // namespace

Model read_pdb(std::string_view bytes, const ModelRequest& request) {
  return PdbReader(bytes, request).read(/*joins_models=*/false);
}

Model read_pdb_assembly(std::string_view bytes, const ModelRequest& request) {
  return PdbReader(bytes, request).read(/*joins_models=*/true);
}

}  // namespace raykiln
