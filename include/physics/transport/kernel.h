#pragma once

#include "physics/scene/entry_points.h"
#include "physics/transport/path_tracer.h"
#include "physics/transport/surface_tracer.h"
#include "physics/transport/whitted_tracer.h"

// What the per-pixel kernel is given. `WarpScheduler` is its loop.

namespace raykiln {

template <class... Features>
using TracersFor = TypeList<PathTracer<Features>..., WhittedTracer, SurfaceTracer>;

/// The kernel is compiled once for each. A tracer has:
///
/// - `Features`, which the scene must stay within;
/// - `escape(scene, pass, path)`, the light that a path gains if it hits nothing;
/// - `shade(scene, pass, sample)`, which acts on a hit through a `SampleInSlot`;
/// - `defers_shadows`, if that may leave a shadow ray to be traced.
using Tracers = FeatureSets::Apply<TracersFor>;

/// How the kernel shares out its work. No choice changes a pixel.
struct KernelSchedule {
  /// A warp claims this many groups for each of its lanes at a time. Longer runs keep it on one
  /// spot of the scene, and shorter ones let all warps end together.
  uint32_t groups_per_thread = 2;
  /// Traversal pauses to give idle lanes new rays once this many in 32 are idle.
  uint32_t regenerate_at = 8;
  /// The paths that a warp has in flight. Zero leaves it to the launch.
  uint32_t pool_size = 0;
};

/// What all of a pixel's samples share.
struct alignas(16) PixelState {
  Pixel pixel;
  uint32_t key;
  EntryPoints entry_points;
};

/// Runs for each pixel of a launch, by its turn, before the kernel does.
struct StartPixel {
  SceneView scene;
  Launch launch;

  RAYKILN_HD PixelState operator()(uint32_t turn) const {
    const Pixel pixel = launch.pixel_at(turn);
    return {pixel, pixel_key(scene.constants, pixel), find_entry_points(scene, pixel)};
  }
};

/// All of a launch's warps add to it.
struct LaunchTally {
  Counters counters;
  uint32_t claimed_groups = 0;
};

struct Kernel {
  SceneView scene;
  Launch launch;
  KernelSchedule schedule;
  const PixelState* pixels;
  GroupSum* sums;
  LaunchTally* tally;
};

}  // namespace raykiln
