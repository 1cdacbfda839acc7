#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "host/render/task.h"
#include "raykiln/rect.h"

namespace raykiln {

struct RenderTotals {
  uint64_t paths = 0;
  Counters counters;
};

/// The state of every pixel that is not yet written, as pieces. It cuts tasks from the earliest, so
/// that rows finish in order and few wait in memory. Any thread may call it.
class Canvas {
 public:
  /// With a `row_step`, the window's rows lie that far apart in the image.
  explicit Canvas(Rect window, uint32_t row_step = 1);

  /// No task may be out.
  void aim_at(Goal goal);
  [[nodiscard]] bool has_reached_goal() const;

  /// For one of this many workers. Nothing if all that may start has been handed out.
  std::optional<Task> next_task(Appetite appetite, uint32_t workers);
  void complete(Outcome outcome);

  /// Takes in a piece from a checkpoint, in place of whatever it had there.
  void restore(Piece piece);

  struct Harvest {
    std::vector<Piece> finished;  ///< The next pixels of the image, which the canvas forgets.
    std::vector<Piece> unsaved;   ///< Those of them that no checkpoint has.
  };
  Harvest take_finished();

  /// The pieces that changed since they were last taken or restored.
  std::vector<Piece> take_unsaved();

  /// Over all pixels, written and restored ones included.
  [[nodiscard]] double mean_samples() const;

  /// Of the tasks completed.
  [[nodiscard]] RenderTotals totals() const;

 private:
  struct Entry {
    Piece piece;
    bool is_saved = true;
    bool is_out = false;
  };
  using Entries = std::map<uint64_t, Entry>;

  [[nodiscard]] bool needs_work(const Entry& entry) const {
    return entry.piece.samples < goal_.samples;
  }
  [[nodiscard]] uint32_t pixels_to_take(const Piece& piece, Appetite appetite,
                                        uint32_t workers) const;
  Entries::iterator split_at(uint64_t pixel);
  void replace(Entry entry);
  void skip_settled();

  Rect window_;
  uint32_t row_step_;
  mutable std::mutex mutex_;
  Goal goal_;
  Entries entries_;       // By first pixel, with no gaps.
  uint64_t written_ = 0;  // The pixels before the first entry.
  uint64_t settled_ = 0;  // The pixels before the first that needs work.
  double samples_ = 0;    // In double, as the largest jobs pass 2^64.
  RenderTotals totals_;
};

}  // namespace raykiln
