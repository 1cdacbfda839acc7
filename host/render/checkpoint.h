#pragma once

#include <functional>

#include "host/file/journal.h"
#include "host/render/fingerprint.h"
#include "host/render/recipe.h"
#include "host/render/task.h"

namespace raykiln {

/// Where a render stands.
struct Stage {
  Goal goal;
  double seconds;  ///< Spent so far, by all its runs.
};

/// `OUTPUT.checkpoint`: a journal of pieces, each of which replaces earlier ones for its pixels. So
/// saving costs only what is new. docs/large-images.md gives the format.
class Checkpoint {
 public:
  static std::filesystem::path path_for(std::filesystem::path output) {
    return output += ".checkpoint";
  }

  /// Throws `InputError` if another render's checkpoint, or another kind of file, is in the way.
  Checkpoint(const Output& output, const Fingerprint& fingerprint, const Recipe& recipe);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Throws `MachineError` unless the disk can hold these pixels, so many copies of their sums, and
  /// `other_bytes` besides.
  void require_space(uint64_t pixels, uint32_t copies_of_sums, uint64_t other_bytes) const;

  /// Hands over an earlier run's pieces and returns its last stage, if it has any. This must come
  /// before anything is added.
  std::optional<Stage> replay(const std::function<void(Piece)>& restore);

  /// What `replay` cut off the file's end.
  [[nodiscard]] uint64_t unusable_bytes() const { return unusable_bytes_; }

  void add(const Piece& piece);
  void add(const Stage& stage);

  /// Makes what was added survive a crash. False if that is no work at all.
  bool save();

  void remove();

 private:
  [[nodiscard]] bool open_earlier(const Fingerprint& fingerprint);
  [[nodiscard]] Piece checked(Piece piece) const;
  JournalWriter& journal();

  std::filesystem::path path_;
  Recipe recipe_;
  std::optional<JournalReader> earlier_;
  std::optional<JournalWriter> journal_;
  uint64_t unusable_bytes_ = 0;
  bool has_work_ = false;
};

}  // namespace raykiln
