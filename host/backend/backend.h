#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "physics/film/accumulate.h"
#include "physics/film/develop.h"
#include "physics/scene/scene.h"

namespace raykiln {

/// No back end is given a longer span.
inline constexpr uint32_t max_span_pixels = 1U << 20;

/// Nor one whose records take more.
inline constexpr size_t max_span_bytes = size_t{32} << 20;

inline uint64_t longest_span(uint64_t image_pixels) {
  return std::min<uint64_t>(image_pixels, max_span_pixels);
}

/// The records and float pixels of the longest span, with no layers.
inline uint64_t span_bytes(uint64_t image_pixels) {
  return longest_span(image_pixels) * (sizeof(Vec3d) + sizeof(Rgb));
}

/// How many `GroupSum` slots a back end wants in one launch.
struct LaunchSlots {
  uint32_t least;  ///< Enough to keep the device busy, before its speed is known.
  uint32_t most;   ///< What its buffers may hold.
};

/// All that a back end does for one span of pixels. A GPU queues the whole of it at once.
struct Work {
  RenderConstants constants;
  RecordLayout layout;
  uint32_t pixels;
  std::string_view earlier{};  ///< The span's records, unless it has no samples yet.
  std::vector<Launch> launches{};
  std::vector<uint32_t> chosen{};  ///< The launches' lists of pixels lie in here.

  struct Development {
    PixelType type;
    uint32_t samples;
    ToneCurve curve;
  };
  /// With this, the result is finished pixels. Without, it is the records.
  std::optional<Development> development{};

  [[nodiscard]] size_t record_bytes() const { return pixels * layout.bytes(); }
  [[nodiscard]] size_t result_bytes() const {
    return development ? size_t{pixels} * development->type.bytes() : record_bytes();
  }
};

/// Adds samples to a span. Everything else about a render is written once, above this. Any one
/// thread at a time may call it.
class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  [[nodiscard]] virtual LaunchSlots launch_slots() const = 0;

  /// Writes `work.result_bytes()` to `result`.
  virtual Counters run(const Work& work, char* result) = 0;

  /// Catches up with the changes to its `BuiltScene`.
  virtual void update() {}
};

using Backends = std::vector<std::unique_ptr<Backend>>;

}  // namespace raykiln
