#pragma once

#include "host/image/image_writer.h"
#include "host/render/checkpoint.h"
#include "host/render/crew.h"
#include "host/render/sample_budget.h"
#include "host/system/stopwatch.h"

namespace raykiln {

inline void say(const RenderOptions& options, const std::string& message) {
  if (options.on_message) options.on_message(message);
}

struct RenderJob {
  Rect window;
  uint32_t spp;
};

/// Where a render's pixels go.
struct Destination {
  /// Takes the next finished pixels, by rows from the top.
  std::function<void(std::string_view)> write;
  std::function<void()> commit = [] {};
  std::optional<ImageSpec> file{};  ///< If they are encoded, which a time limit allows for.
  Checkpoint* checkpoint = nullptr;
  double checkpoint_every = 0;

  /// `buffer` must have room for them all.
  static Destination in_memory(void* buffer) {
    return {[next = static_cast<char*>(buffer)](std::string_view pixels) mutable {
      next += pixels.copy(next, pixels.size());
    }};
  }
};

/// Takes a window from its checkpoint, or from nothing, to its last pixel. The calling thread
/// writes, saves and reports while the crew renders. Memory does not grow with the window's height
/// or the number of samples.
class Render {
 public:
  /// Of the options, the time limit and the callbacks count.
  Render(Crew& crew, RenderJob job, Destination destination, const RenderOptions& options);

  /// Fills in the report's counts and its times to render and write; its time to build counts
  /// against a time limit. Whatever ends it early, it saves the checkpoint before it throws.
  void run(Report& report);

 private:
  [[nodiscard]] std::optional<Goal> resume();
  [[nodiscard]] Goal goal_after(uint32_t samples);
  [[nodiscard]] uint32_t expected_samples(Goal goal) const;
  void paint(Goal goal);
  [[nodiscard]] Cost fly_pilot(uint32_t row_step, uint32_t spp);

  void attend();
  void write_finished();
  bool save();
  void save_after(const std::exception& failure);
  void report_progress();
  void stop_if_cancelled() const;
  [[nodiscard]] double seconds_spent() const;

  Crew& crew_;
  RenderJob job_;
  Destination destination_;
  const RenderOptions& options_;
  Canvas canvas_;
  std::optional<SampleBudget> budget_;
  Goal goal_;
  double earlier_seconds_ = 0, render_seconds_ = 0, write_seconds_ = 0;
  double done_ = 0;
  Stopwatch since_made_, since_start_, since_saved_, since_reported_;
};

}  // namespace raykiln
