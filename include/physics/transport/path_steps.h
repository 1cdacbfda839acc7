#pragma once

#include "physics/scene/bvh_traversal.h"
#include "physics/transport/kernel.h"
#include "physics/transport/path_pool.h"

// What one lane does to the path in one slot. `WarpScheduler` decides when.

namespace raykiln {

/// What a slot waits for.
enum class Step : uint32_t {  // NOLINT(performance-enum-size): bytes cost a GPU conversions.
  none,
  traverse_shadow,  ///< And then its segment, if it has one.
  traverse,
  shade,
  shade_shadow,  ///< Where it has met glass.
  regenerate,
};

template <class Tracer>
inline constexpr bool meets_instances = BvhTraversal<typename Tracer::Features>::has_instances;

template <class Tracer>
using SlotFor =
    std::conditional_t<passes_glass<typename Tracer::Features>, GlassPathSlot,
                       std::conditional_t<Tracer::defers_shadows || meets_instances<Tracer>,
                                          LitPathSlot<meets_instances<Tracer>>, PathSlot>>;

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
      const TraversalRay ray = TraversalRay::from(slot.path().query());
      RAYKILN_KEEP_ROLLED
      for (uint32_t i = 0; i < pixel.entry_points.leaves; ++i)
        test_leaf<Features>(scene_, stored.entry_points.links[i], ray, hit);
    }
    slot.set_hit(hit);
    return traverses ? Step::traverse : step_after(hit);
  }

  RAYKILN_HD Step shade(Slot& slot) {
    SampleInSlot sample{*this, slot};
    Tracer::shade(scene_, kernel_.launch.pass, sample);
    Step next = Step::regenerate;
    if (sample.goes_on) {
      const Hit hit = test_loose(slot);
      slot.set_hit(hit);
      next = enters_tree(scene_, slot.segment.ray, hit.distance) ? Step::traverse : step_after(hit);
    } else {
      slot.depth = 0;
    }
    return sample.has_shadow ? Step::traverse_shadow : next;
  }

  /// Adds the slot's sample to its group's sum. False if it was not finite.
  [[nodiscard]] RAYKILN_HD bool finish(const Slot& slot) const {
    Rgb radiance = slot.radiance;
    if (slot.depth != 0)
      radiance += Tracer::escape(scene_, kernel_.launch.pass, path_as_aimed(slot));
    if constexpr (std::same_as<Tracer, SurfaceTracer>) {
      if (slot.depth != 0) add_to_other_planes(slot.sample, {});
    }
    return add_to_sum(slot.sample, radiance, 0);
  }

  RAYKILN_HD static Step step_after(Hit hit) {
    return hit.found() ? Step::shade : Step::regenerate;
  }

  /// What the slot waits for once its shadow ray is done with.
  RAYKILN_HD static Step step_after_shadow(const Slot& slot) {
    return slot.depth == 0 ? Step::regenerate : Step::traverse;
  }

  /// Acts on the hit that a shadow ray's traversal ended with.
  RAYKILN_HD Step end_shadow(Slot& slot, Hit hit) const {
    if constexpr (passes_glass<Features>) {
      if (slot.shadow.ends_at_goal(hit)) {
        slot.radiance += slot.shadow.light_at_goal(scene_, hit);
      } else if (hit.found() && transmits(material_of(scene_, hit))) {
        return Step::shade_shadow;
      }
    } else if (hit.primitive == slot.shadow.primitive) {
      slot.radiance += slot.light;
    }
    return step_after_shadow(slot);
  }

  RAYKILN_HD Step shade_shadow(Slot& slot) {
    const auto [surface, material] =
        shading_at<Features>(scene_, slot.query(true), slot.shadow_hit);
    const bool goes_on = material.visit([&](const auto& kind) {
      return slot.shadow.cross(scene_, slot.shadow_hit, surface,
                               seen_from(slot.shadow.interior, kind, surface));
    });
    if (!goes_on) return step_after_shadow(slot);
    start_glass_shadow(slot);
    return Step::traverse_shadow;
  }

 private:
  /// All that a tracer sees of a slot.
  struct SampleInSlot {
    PathSteps& steps;
    Slot& slot;
    bool goes_on = false;
    bool has_shadow = false;

    [[nodiscard]] RAYKILN_HD Path path() const { return slot.path(); }
    [[nodiscard]] RAYKILN_HD Hit hit() const { return slot.hit(false); }
    [[nodiscard]] RAYKILN_HD Path path_as_aimed() const { return steps.path_as_aimed(slot); }

    RAYKILN_HD void add(Rgb light) { slot.radiance += light; }
    RAYKILN_HD void describe(const SurfaceSample& found) {
      add(found[0]);
      steps.add_to_other_planes(slot.sample, found);
    }
    RAYKILN_HD void travel(Rgb transmittance, float in_glass) {
      slot.throughput *= transmittance;
      slot.scattering.in_glass += in_glass;
    }
    RAYKILN_HD void count_ray() { ++steps.rays_; }

    /// Without this, the sample ends.
    RAYKILN_HD void go_on(const Path& next, bool went_through_glass) {
      if (went_through_glass) {
        slot.PathSlot::keep(next);
      } else {
        slot.keep(next);
      }
      goes_on = true;
    }

    /// At most once for each hit, which `arrived` made.
    RAYKILN_HD void add_unless_shadowed(const Connection& connection,
                                        [[maybe_unused]] const Path& arrived,
                                        [[maybe_unused]] bool to_lamp) {
      if constexpr (passes_glass<Features>) {
        slot.shadow = GlassShadow::of(connection, arrived, to_lamp);
        steps.start_glass_shadow(slot);
        has_shadow = true;
      } else {
        count_ray();
        if (!passes_loose<Features>(steps.scene_, connection.query, connection.goal)) return;
        has_shadow = enters_tree(steps.scene_, connection.query, connection.goal.distance);
        if (has_shadow) {
          slot.shadow = {connection.query, connection.goal.distance, connection.goal.primitive};
          slot.light = connection.light;
        } else {
          add(connection.light);
        }
      }
    }
  };

  // NOLINTNEXTLINE(modernize-use-nodiscard): only the light can fail to be finite.
  RAYKILN_HD bool add_to_sum(SampleId sample, Vec3 value, uint32_t plane) const {
    const Launch& launch = kernel_.launch;
    GroupSum& stored = kernel_.sums[launch.slot(
        sample.turn, (sample.index - launch.samples.begin) / samples_per_group, plane)];
    GroupSum sum;
    if (sample.index % samples_per_group != 0) sum = stored;
    const bool is_finite = sum.add_sample(value, sample.index);
    stored = sum;
    return is_finite;
  }

  /// A slot has room for the first plane alone.
  RAYKILN_HD void add_to_other_planes(SampleId sample, const SurfaceSample& found) const {
    for (uint32_t plane = 1; plane < surface_planes; ++plane)
      add_to_sum(sample, found[plane], plane);
  }

  [[nodiscard]] RAYKILN_HD Path path_as_aimed(const Slot& slot) const {
    if constexpr (passes_glass<Features>) {
      return slot.scattering.as_aimed(scene_, slot.path(), slot.hit(false));
    } else {
      return slot.path();
    }
  }

  [[nodiscard]] RAYKILN_HD bool transmits(MaterialId material) const {
    return material.is_index() && glass_of(scene_.materials[material.index()]).transmits;
  }

  RAYKILN_HD void start_glass_shadow(Slot& slot) {
    ++rays_;
    const Hit loose = closest_loose_hit<Features>(scene_, slot.query(true));
    slot.shadow_hit = slot.shadow.limit();
    slot.shadow_hit.consider(loose.distance, loose.primitive);
  }

  /// Every ray tests the same loose primitives, so that is done while all lanes are busy.
  RAYKILN_HD Hit test_loose(const Slot& slot) {
    ++rays_;
    return closest_loose_hit<Features>(scene_, slot.path().query());
  }

  const Kernel& kernel_;
  const SceneView& scene_;
  uint32_t rays_ = 0;
};

}  // namespace raykiln
