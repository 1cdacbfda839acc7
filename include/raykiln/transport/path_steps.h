#pragma once

#include "raykiln/scene/bvh_traversal.h"
#include "raykiln/transport/kernel.h"
#include "raykiln/transport/path_pool.h"

// What one lane does to the path in one slot. `WarpScheduler` decides when.

namespace raykiln {

/// What a slot waits for.
enum class Step : uint32_t {  // NOLINT(performance-enum-size): bytes cost a GPU conversions.
  none,
  traverse_shadow,  ///< And then its segment, if it has one.
  traverse,
  shade,
  regenerate,
};

template <class Tracer>
using SlotFor = std::conditional_t<Tracer::defers_shadows, LitPathSlot, PathSlot>;

template <class Tracer>
class PathSteps {
 public:
  using Features = Tracer::Features;
  using Slot = SlotFor<Tracer>;

  RAYKILN_HD explicit PathSteps(const Kernel& kernel) : kernel_(kernel), scene_(kernel.scene) {}

  /// How many this lane has begun.
  [[nodiscard]] RAYKILN_HD uint32_t rays() const { return rays_; }

  /// Starts the slot's sample at the camera.
  RAYKILN_HD Step start(Slot& slot, SampleId sample) {
    const PixelState& stored = kernel_.pixels[sample.turn];
    const PixelState pixel = fetch(stored);
    slot.sampler = Sampler(pixel.key, sample.index);
    slot.radiance = {};
    slot.keep(start_path(scene_.constants.camera, pixel.pixel, slot.sampler));
    Hit hit = test_loose(slot);
    const bool traverses = pixel.entry_points.leaves == EntryPoints::needs_traversal;
    if (!traverses) {
      // These lanes are on neighbouring pixels, so they have much the same few leaves.
      const TraversalRay ray = TraversalRay::from(slot.path().probe());
      RAYKILN_KEEP_ROLLED
      for (uint32_t i = 0; i < pixel.entry_points.leaves; ++i)
        test_leaf<Features>(scene_, stored.entry_points.links[i], ray, hit);
    }
    set_hit(slot, hit);
    return traverses ? Step::traverse : step_after(hit);
  }

  RAYKILN_HD Step shade(Slot& slot) {
    SampleInSlot sample{*this, slot};
    Tracer::shade(scene_, kernel_.launch.pass, sample);
    Step next = Step::regenerate;
    if (sample.goes_on) {
      const Hit hit = test_loose(slot);
      set_hit(slot, hit);
      next = enters_tree(scene_, slot.segment.ray, hit.distance) ? Step::traverse : step_after(hit);
    } else {
      slot.depth = 0;
    }
    return sample.has_shadow ? Step::traverse_shadow : next;
  }

  /// Adds the slot's sample to its group's sum. False if it was not finite.
  [[nodiscard]] RAYKILN_HD bool finish(const Slot& slot) const {
    const Launch& launch = kernel_.launch;
    const auto [turn, index] = slot.sample;
    GroupSum& stored =
        kernel_.sums[launch.slot(turn, (index - launch.samples.begin) / samples_per_group)];
    GroupSum sum;
    if (index % samples_per_group != 0) sum = stored;
    Rgb radiance = slot.radiance;
    if (slot.depth != 0) radiance += Tracer::escape(scene_, slot.path());
    const bool is_finite = sum.add_sample(radiance);
    stored = sum;
    return is_finite;
  }

  RAYKILN_HD static Step step_after(Hit hit) {
    return hit.found() ? Step::shade : Step::regenerate;
  }

  RAYKILN_HD static Hit hit_of(const Slot& slot) {
    return {slot.segment.distance, slot.segment.primitive,
            has_instances ? slot.instance : Hit::none};
  }

  RAYKILN_HD static void set_hit(Slot& slot, Hit hit) {
    slot.segment.distance = hit.distance;
    slot.segment.primitive = hit.primitive;
    if (has_instances) slot.instance = hit.instance;
  }

 private:
  static constexpr bool has_instances = BvhTraversal<Features>::has_instances;

  /// All that a tracer sees of a slot.
  struct SampleInSlot {
    PathSteps& steps;
    Slot& slot;
    bool goes_on = false;
    bool has_shadow = false;

    [[nodiscard]] RAYKILN_HD Path path() const { return slot.path(); }
    [[nodiscard]] RAYKILN_HD Hit hit() const { return hit_of(slot); }

    RAYKILN_HD void add(Rgb light) { slot.radiance += light; }
    RAYKILN_HD void count_ray() { ++steps.rays_; }

    /// Without this, the sample ends.
    RAYKILN_HD void go_on(const Path& next) {
      slot.keep(next);
      goes_on = true;
    }

    /// At most once for each hit.
    RAYKILN_HD void add_unless_shadowed(const Connection& connection) {
      count_ray();
      if (!passes_loose<Features>(steps.scene_, connection.probe, connection.goal)) return;
      has_shadow = enters_tree(steps.scene_, connection.probe, connection.goal.distance);
      if (has_shadow) {
        slot.shadow = {connection.probe, connection.goal.distance, connection.goal.primitive};
        slot.light = connection.light;
      } else {
        add(connection.light);
      }
    }
  };

  /// Every ray tests the same loose primitives, so that is done while all lanes are busy.
  RAYKILN_HD Hit test_loose(const Slot& slot) {
    ++rays_;
    return closest_loose_hit<Features>(scene_, slot.path().probe());
  }

  const Kernel& kernel_;
  const SceneView& scene_;
  uint32_t rays_ = 0;
};

}  // namespace raykiln
