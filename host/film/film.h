#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "host/film/task.h"

namespace raykiln {

struct RenderTotals {
  uint64_t paths = 0;
  Counters counters;

  friend RenderTotals operator+(RenderTotals a, RenderTotals b) {
    return {a.paths + b.paths, a.counters + b.counters};
  }
};

/// The state of a window's pixels, as spans. It cuts tasks from the earliest, so that rows finish
/// in order and few wait in memory. Any thread may call it.
class Film {
 public:
  /// With a `row_step`, the window's rows lie that far apart in the image.
  explicit Film(Rect window, uint32_t row_step = 1);

  /// Makes it hold on to the spans that are taken, and starts again from its top.
  void keep_and_rewind();

  /// No task may be out.
  void begin(const Round& round);
  [[nodiscard]] bool has_ended_round() const;

  /// For one of this many workers. Nothing if all that may start has been handed out.
  std::optional<Task> next_task(WorkSize size, uint32_t workers);
  void complete(Outcome outcome);

  /// Takes in a span from a checkpoint, in place of whatever it had there.
  void restore(FilmSpan span);

  /// For when the pixels' counts follow another map, so that only their records tell what they
  /// lack.
  void forget_progress();

  /// Passes over the pixels before this one, which the output has with these samples.
  void skip_to(uint64_t pixel, uint32_t samples);

  struct Taken {
    FilmSpan span;
    bool is_saved;
  };
  /// The next span of the image, if it has all its samples.
  std::optional<Taken> take_next();

  /// The spans that changed since they were last taken or restored.
  std::vector<FilmSpan> take_unsaved();

  /// All that it holds, in order.
  [[nodiscard]] std::vector<FilmSpan> spans() const;

  /// Whether the pixels up to `end` have these samples.
  [[nodiscard]] bool has_samples(uint32_t samples, uint64_t end) const;

  /// Over all pixels, taken and restored ones included.
  [[nodiscard]] double mean_samples() const;

  /// Of the tasks completed.
  [[nodiscard]] RenderTotals totals() const;

 private:
  struct Entry {
    FilmSpan span;
    bool is_saved = true;
    bool is_out = false;
  };
  using Entries = std::map<uint64_t, Entry>;

  [[nodiscard]] bool needs_work(const Entry& entry) const {
    return entry.span.samples < round_.goal.samples;
  }
  Entries::iterator split_at(uint64_t pixel);
  void replace(Entry entry);
  void skip_settled();

  Rect window_;
  uint32_t row_step_;
  bool keeps_ = false;
  mutable std::mutex mutex_;
  Round round_{};
  Entries entries_;       // By first pixel, with no gaps.
  uint64_t taken_ = 0;    // The pixels that have gone to the output.
  uint64_t settled_ = 0;  // The pixels before the first that needs work.
  double samples_ = 0;    // In double, as the largest jobs pass 2^64.
  RenderTotals totals_;
};

}  // namespace raykiln
