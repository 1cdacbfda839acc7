#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "raykiln/layers.h"
#include "raykiln/rect.h"
#include "raykiln/scene.h"

namespace raykiln {

/// A budget of wall time that chooses the number of samples, in place of the scene.
struct TimeLimit {
  double seconds;
  std::optional<uint32_t> most_spp{};
  double spent = 0;  ///< Of `seconds`, before the call of `render`.
};

struct Progress {
  double done;  ///< From 0 to 1.
  double paths_per_second;
  double seconds_left;
};

/// The callbacks run on the thread that calls `render`. What they throw, it passes on.
struct RenderOptions {
  std::string device = "auto";  ///< Or `cuda`, `cuda:0,2`, `cpu` or `reference`.
  uint32_t threads = 0;         ///< 0 for all the cores that this process may use.
  std::optional<Rect> crop{};
  Layers layers{};
  std::optional<TimeLimit> time_limit{};

  /// Called about ten times a second, and last with `done` at 1.
  std::function<void(const Progress&)> on_progress{};
  /// Hears a line of news, such as which device renders.
  std::function<void(std::string_view)> on_message{};
  /// Asked at least as often. Once it says yes, `render` saves its checkpoint and throws.
  std::function<bool()> is_cancelled{};

  /// Samples each part of the image until its standard error, in display values from 0 to 1, is
  /// under this. The scene's `spp` is the cap.
  std::optional<double> noise{};
  bool denoise = false;
  /// Keeps every pixel's sums for the next render: in a file's checkpoint, or else in the session.
  bool keep_samples = false;
  std::filesystem::path preview{};  ///< A small image of the whole frame, replaced as it goes.
};

/// An image file, which appears whole or not at all.
struct Output {
  std::filesystem::path path;    ///< Its extension names the format.
  bool ascii = false;            ///< PPM as text.
  double checkpoint_every = 60;  ///< Seconds; 0 for no checkpoint.
  bool restart = false;          ///< Discards an earlier checkpoint.
};

/// What one call of `render` did. Work that a checkpoint brought is not counted.
struct Report {
  std::string device, hardware;
  uint32_t width = 0, height = 0, spp = 0;
  uint64_t paths = 0, rays = 0, rejected_samples = 0;
  bool resumed = false;
  double build_seconds = 0, render_seconds = 0;
  double write_seconds = 0, denoise_seconds = 0;  ///< Mostly while rendering goes on.
};

/// An image in memory.
struct Picture {
  Report report;
  /// Linear, by rows from the top left, `Layers::channels()` to a pixel, premultiplied by alpha.
  std::vector<float> values;
};

// These throw `Error`. Move a large scene in, to spare a copy. To render it more than once, see
// session.h.

Report render(Scene scene, const Output& output, const RenderOptions& options = {});
Picture render(Scene scene, const RenderOptions& options = {});

}  // namespace raykiln
