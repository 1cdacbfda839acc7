#include "host/render/checkpoint.h"

#include "host/backend/backend.h"

namespace raykiln {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view magic = "raykiln checkpoint ";
constexpr std::string_view signature = "raykiln checkpoint 1\n";

// A record's first byte.
constexpr std::string_view fingerprint_tag = "F";
constexpr std::string_view stage_tag = "S";
constexpr std::string_view piece_tag = "P";

/// Adds the way out to any complaint about the file.
template <class Action>
auto offering_restart(const fs::path& path, Action action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw InputError("{}: {}. Pass --restart to discard it", path.string(), error.what());
  }
}

}  // namespace

Checkpoint::Checkpoint(const Output& output, const Fingerprint& fingerprint, const Recipe& recipe)
    : path_(path_for(output.path)), recipe_(recipe) {
  std::error_code unusable;  // Opening the path reports it.
  const fs::file_status status = fs::status(path_, unusable);
  if (fs::exists(status) && !fs::is_regular_file(status))
    throw InputError("{}: expected a checkpoint or nothing there; move it away", path_.string());
  if (!output.restart && fs::exists(status) &&
      offering_restart(path_, [&] { return open_earlier(fingerprint); }))
    return;
  earlier_.reset();
  journal_.emplace(path_, output.path, signature);
  journal_->append({fingerprint_tag, fingerprint.text()});
}

/// False if it was cut short before its first record ended.
bool Checkpoint::open_earlier(const Fingerprint& fingerprint) {
  JournalReader& reader = earlier_.emplace(path_);
  if (const std::string found = reader.signature(signature.size()); !signature.starts_with(found)) {
    throw InputError("{}", found.starts_with(magic) ? "a newer raykiln made it"
                                                    : "it is not a raykiln checkpoint");
  }
  const std::optional<std::string> record = reader.next();
  if (!record && reader.unsound_bytes() <= JournalReader::overhead + fingerprint.text().size())
    return false;
  if (!record || !record->starts_with(fingerprint_tag)) throw InputError("its start is damaged");
  const std::string differences = fingerprint.differences_of(record->substr(1));
  if (differences == "device cuda, not cpu") {
    throw MachineError(
        "{}: it was made on a GPU; run this again when one is free, or pass --restart to discard "
        "it",
        path_.string());
  }
  if (!differences.empty()) throw InputError("it was made with {}", differences);
  return true;
}

void Checkpoint::require_space(uint64_t pixels, uint32_t copies_of_sums,
                               uint64_t other_bytes) const {
  const uint64_t whole = pixels * (recipe_.type.bytes() + copies_of_sums * recipe_.sum_bytes());
  const uint64_t needed =
      whole - std::min<uint64_t>(whole, fs::exists(path_) ? fs::file_size(path_) : 0);
  try {
    require_disk_space(path_, needed + other_bytes);
  } catch (const MachineError& error) {
    throw MachineError("{}; --checkpoint-every 0 would spare {}", error.what(), needed);
  }
}

std::optional<Stage> Checkpoint::replay(const std::function<void(Piece)>& restore) {
  if (!earlier_) return {};
  std::optional<Stage> stage;
  offering_restart(path_, [&] {
    while (const std::optional<std::string> record = earlier_->next()) {
      std::string_view body = std::string_view(*record).substr(record->empty() ? 0 : 1);
      if (record->starts_with(stage_tag)) {
        stage = unpack<Stage>(body);
      } else if (record->starts_with(piece_tag) && stage) {
        restore(checked(Piece::unpacked(body)));
        has_work_ = true;
      } else {
        throw InputError("a record is of no known kind");
      }
    }
  });
  unusable_bytes_ = earlier_->unsound_bytes();
  journal_.emplace(path_, *earlier_);
  earlier_.reset();
  return stage;
}

Piece Checkpoint::checked(Piece piece) const {
  const bool finished = piece.is_finished != 0;
  if (piece.pixels == 0 || piece.pixels > max_tile_pixels || piece.samples == 0 ||
      (!finished && piece.samples % samples_per_group != 0) ||
      piece.bytes().size() !=
          piece.pixels * (finished ? recipe_.type.bytes() : recipe_.sum_bytes())) {
    throw InputError("a record contradicts itself");
  }
  return piece;
}

JournalWriter& Checkpoint::journal() {
  if (!journal_) throw std::logic_error("a checkpoint grew before it was replayed");
  return *journal_;
}

void Checkpoint::add(const Piece& piece) {
  has_work_ = true;
  journal().append({piece_tag, piece.head(), piece.bytes()});
}

void Checkpoint::add(const Stage& stage) { journal().append({stage_tag, packed(stage)}); }

bool Checkpoint::save() {
  if (has_work_ && journal_) journal_->sync();
  return has_work_;
}

void Checkpoint::remove() {
  journal_.reset();
  fs::remove(path_);
}

}  // namespace raykiln
