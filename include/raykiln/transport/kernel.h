#pragma once

#include <algorithm>

#include "raykiln/transport/launch.h"
#include "raykiln/transport/path.h"

namespace raykiln {

inline constexpr uint32_t warp_size = 32;

/// How many of the warp's lanes say yes; all of them must ask. A host thread stands for a whole
/// warp of lanes that agree.
RAYKILN_HD inline uint32_t count_lanes(bool yes) {
#ifdef __CUDA_ARCH__
  return __popc(__ballot_sync(~0U, yes));
#else
  return yes ? warp_size : 0;
#endif
}

/// How the kernel shares out its work. Neither choice changes a pixel.
struct KernelSchedule {
  /// Longer runs even out the lanes of a warp; shorter ones make more threads.
  uint32_t groups_per_thread = 4;
  /// Idle lanes start their next paths once there are this many: 1 regenerates at once, 32 never.
  uint32_t regenerate_at = 8;
};

/// The per-pixel kernel: each thread traces a run of one pixel's samples. `cuda` launches it and
/// `reference` calls it in a loop.
struct Kernel {
  SceneView scene;
  Launch launch;
  KernelSchedule schedule;
  GroupSum* sums;

  [[nodiscard]] RAYKILN_HD uint32_t threads_per_pixel() const {
    return divide_rounding_up(launch.groups(), schedule.groups_per_thread);
  }
  [[nodiscard]] RAYKILN_HD uint32_t threads() const {
    return launch.pixels() * threads_per_pixel();
  }

  /// Threads past the last have no samples, but stay for their warp's votes.
  RAYKILN_HD void operator()(uint32_t thread) const {
    // A pixel's threads are neighbours, so a warp sees one small spot of the scene.
    const uint32_t pixel_index = thread / threads_per_pixel();
    const uint32_t run = schedule.groups_per_thread * samples_per_group;
    const uint32_t first = launch.samples.begin + thread % threads_per_pixel() * run;
    const uint32_t end = thread < threads() ? std::min(first + run, launch.samples.end) : first;
    trace(pixel_index, {first, end});
  }

 private:
  RAYKILN_HD void trace(uint32_t pixel_index, SampleRange samples) const {
    const Pixel pixel = launch.pixel(pixel_index);
    const uint32_t key = pixel_key(scene.constants, pixel);
    uint32_t sample = samples.begin;
    GroupSum sum;
    Path path{};
    Rgb radiance{};
    bool alive = false;
    while (true) {
      if (count_lanes(!alive) >= schedule.regenerate_at) {
        if (!alive && sample < samples.end) {
          path = start_path(scene.constants.camera, pixel, Sampler(key, sample));
          radiance = Rgb::all(0);
          alive = true;
        }
        if (count_lanes(alive) == 0) return;
      }
      if (!alive) continue;

      sum.count_ray();
      alive = extend(path, radiance, scene);
      if (alive) continue;

      sum.add_sample(radiance);
      const uint32_t group = (sample - launch.samples.begin) / samples_per_group;
      if (++sample % samples_per_group == 0 || sample == samples.end) {
        sums[launch.slot(pixel_index, group)] = sum;
        sum = {};
      }
    }
  }
};

}  // namespace raykiln
