#pragma once

#include <functional>

#include "host/film/film.h"
#include "host/film/fingerprint.h"

namespace raykiln {

/// Where a render stands.
struct Stage {
  Goal goal;
  double seconds;  ///< Spent so far, by all its runs.
};

/// `OUTPUT.checkpoint`: a journal of spans, each of which replaces earlier ones for its pixels. So
/// saving costs only what is new. docs/large-images.md gives the format.
class Checkpoint {
 public:
  static std::filesystem::path path_for(std::filesystem::path output) {
    return output += ".checkpoint";
  }

  /// Throws `InputError` if another render's checkpoint, or another kind of file, is in the way.
  Checkpoint(const Output& output, const Fingerprint& fingerprint, const FilmFormat& format);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Throws `MachineError` unless the disk can hold these pixels, their records after so many
  /// unfinished rounds, and `other_bytes` besides.
  void require_space(uint64_t pixels, uint32_t rounds, uint64_t other_bytes) const;

  /// What earlier runs left, besides their film.
  struct Earlier {
    std::optional<Stage> stage;
    SampleMap map;                                       ///< The last one.
    std::map<uint64_t, std::vector<FilmSpan>> denoised;  ///< By their keys, from the top on.
    uint64_t unusable_bytes = 0;                         ///< Cut off the file's end.
  };

  /// Restores their spans to the film. `plan` is the digest of whatever decides this render's
  /// sample maps, or 0 if it has none. `poll` runs often, and may throw. This must come before
  /// anything is added.
  Earlier replay(Film& film, uint64_t plan, const std::function<void()>& poll);

  void add(const FilmSpan& span);
  void add(const Stage& stage);
  void add(const SampleMap& map);
  /// `key` is the digest of all that makes these pixels from the samples.
  void add_denoised(uint64_t key, const FilmSpan& pixels);

  /// Makes what was added survive a crash. False if that is no work at all.
  bool save();

  /// For a render that has ended. Removes the file, unless it keeps the samples; those are written
  /// anew if much of the file is out of date.
  void close(Rect window, const std::function<void()>& poll);

 private:
  [[nodiscard]] bool open_earlier(const Fingerprint& fingerprint);
  void start_journal();
  void rewrite(Rect window, const std::function<void()>& poll);
  void read_record(std::string_view record, Film& film, Earlier& earlier);
  [[nodiscard]] FilmSpan stored_span(std::string_view body) const;
  JournalWriter& journal();

  std::filesystem::path path_, output_path_;
  std::string fingerprint_;
  FilmFormat format_;
  std::shared_ptr<JournalReader> reader_;
  std::optional<JournalWriter> journal_;
  uint64_t plan_ = 0;
  bool has_work_ = false;
};

}  // namespace raykiln
