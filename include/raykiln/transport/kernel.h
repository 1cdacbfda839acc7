#pragma once

#include <algorithm>

#include "raykiln/transport/launch.h"
#include "raykiln/transport/path_tracer.h"
#include "raykiln/transport/surface_tracer.h"
#include "raykiln/transport/whitted_tracer.h"

namespace raykiln {

inline constexpr uint32_t warp_size = 32;

/// The kernel is compiled once for each, so that a scene pays only for what it uses. The last four
/// walk the tree in other ways, for `scripts/gpu-check` to time.
using Tracers = TypeList<PathTracer<Repertoire::spheres>, PathTracer<Repertoire::plain>,
                         PathTracer<Repertoire::everything>, WhittedTracer, SurfaceTracer,
                         PathTracer<Repertoire::spheres, Walk::Nodes::binary, StackPlace::shared>,
                         PathTracer<Repertoire::plain, Walk::Nodes::binary, StackPlace::shared>,
                         PathTracer<Repertoire::plain, Walk::Nodes::packed, StackPlace::local>,
                         PathTracer<Repertoire::plain, Walk::Nodes::packed, StackPlace::shared>>;

/// The votes of a host thread, which stands for a whole warp of lanes that agree.
struct Unanimous {
  uint32_t operator()(bool yes) const { return yes ? warp_size : 0; }
};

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

  /// The tag, among `Tracers`, of the one to run with.
  [[nodiscard]] uint32_t tracer() const {
    return launch.pass == Pass::light ? scene.constants.tracer : Tracers::tag_of<SurfaceTracer>();
  }

  [[nodiscard]] RAYKILN_HD uint32_t threads_per_pixel() const {
    return divide_rounding_up(launch.groups(), schedule.groups_per_thread);
  }
  [[nodiscard]] RAYKILN_HD uint32_t threads() const {
    return launch.tile.pixels * threads_per_pixel();
  }

  /// `count_lanes(yes)` is a vote among the warp's lanes. Threads past the last have no samples,
  /// but stay for the votes.
  template <class Tracer, class Vote>
  RAYKILN_HD void run(uint32_t thread, Vote count_lanes) const {
    // A pixel's threads are neighbours, so a warp sees one small spot of the scene.
    const uint32_t turn = thread / threads_per_pixel();
    const uint32_t share = schedule.groups_per_thread * samples_per_group;
    const uint32_t first = launch.samples.begin + thread % threads_per_pixel() * share;
    const uint32_t end = thread < threads() ? std::min(first + share, launch.samples.end) : first;
    trace<Tracer>(turn, {first, end}, count_lanes);
  }

 private:
  template <class Tracer, class Vote>
  RAYKILN_HD void trace(uint32_t turn, SampleRange samples, Vote count_lanes) const {
    const Pixel pixel = launch.tile.pixel_at(turn);
    const uint32_t key = pixel_key(scene.constants, pixel);
    uint32_t sample = samples.begin;
    GroupSum sum;
    Tracer tracer;
    Rgb radiance{};
    bool alive = false;
    while (true) {
      if (count_lanes(!alive) >= schedule.regenerate_at) {
        if (!alive && sample < samples.end) {
          tracer.start(start_path(scene.constants.camera, pixel, Sampler(key, sample)),
                       launch.pass);
          radiance = Rgb::all(0);
          alive = true;
        }
        if (count_lanes(alive) == 0) return;
      }
      if (!alive) continue;

      alive = tracer.advance(scene, radiance, sum);
      if (alive) continue;

      sum.add_sample(radiance);
      const uint32_t group = (sample++ - launch.samples.begin) / samples_per_group;
      if (sample % samples_per_group == 0 || sample == samples.end) {
        sums[launch.slot(turn, group)] = sum;
        sum = {};
      }
    }
  }
};

}  // namespace raykiln
