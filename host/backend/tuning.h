#pragma once

#include <algorithm>

#include "host/backend/backend.h"
#include "host/scene/scene.h"
#include "physics/transport/kernel.h"

namespace raykiln {

/// Choices that change speed alone. Only a GPU can settle the kernel's; `scripts/gpu-check` sweeps
/// them.
struct Tuning {
  /// The kernel is compiled for blocks of up to this many threads.
  static constexpr uint32_t max_block_size = 256;

  KernelSchedule schedule;
  uint32_t block_size = 0;  ///< Zero leaves it to the launch.
  uint32_t leaf_size = 2;
  uint32_t launch_slots = 1U << 22;
  uint32_t band_rows = 0;  ///< That are encoded together; 0 leaves it to the writer.
  /// Launches that a GPU has at a time: one that ends, one that takes over its idle
  /// multiprocessors, and one whose pixels the host is reading.
  uint32_t streams = 3;

  /// The slots that each stream needs for this image.
  [[nodiscard]] uint32_t slots_for(const ImageSettings& image) const {
    const double all =
        static_cast<double>(image.size.area()) * divide_rounding_up(image.spp, samples_per_group);
    return static_cast<uint32_t>(std::min<double>(all, launch_slots));
  }

  /// All that a GPU allocates besides the scene.
  [[nodiscard]] uint64_t buffer_bytes(const ImageSettings& image) const {
    return streams *
           (uint64_t{slots_for(image)} * sizeof(GroupSum) + span_bytes(image.size.area()) +
            longest_span(image.size.area()) * sizeof(PixelState));
  }
};

}  // namespace raykiln
