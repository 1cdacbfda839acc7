#pragma once

#include "physics/transport/path_steps.h"

namespace raykiln {

/// The kernel's bounce loop. A warp keeps more paths in flight than it has lanes. Each time round,
/// it takes the step that most of them wait for: to start a sample, to traverse the BVH, or to
/// shade a hit.
///
/// A slot traces one group of one pixel's samples, in order, and then takes another. So every sum
/// has the same order whatever the schedule.
template <class Tracer, IsWarp Warp>
class WarpScheduler {
 public:
  using Slot = SlotFor<Tracer>;

  /// Returns when the launch has no more groups.
  RAYKILN_HD static void run(const Kernel& kernel, Warp warp, PathPool<Slot>& pool) {
    typename Traversal::Links links;
    WarpScheduler(kernel, warp, pool, links).loop();
  }

 private:
  using Steps = PathSteps<Tracer>;
  using Traversal = BvhTraversal<typename Tracer::Features>;

  static constexpr bool has_glass_shadows = passes_glass<typename Tracer::Features>;

  /// Added to the number of a slot whose shadow ray is to be dealt with before its segment.
  static constexpr uint32_t shadow_first = 128;
  static constexpr uint32_t no_slot = 2 * shadow_first;
  static_assert(max_pool_size <= shadow_first);

  RAYKILN_HD WarpScheduler(const Kernel& kernel, Warp warp, PathPool<Slot>& pool,
                           Traversal::Links& links)
      : kernel_(kernel),
        warp_(warp),
        slots_(pool.slots),
        to_traverse_(warp, pool.to_traverse.data()),
        to_shade_(warp, pool.to_shade.data()),
        to_regenerate_(warp, pool.to_regenerate.data()),
        groups_(kernel, warp),
        steps_(kernel),
        traversal_(kernel.scene, links) {}

  RAYKILN_HD void loop() {
    for (uint32_t first = 0; first < kernel_.schedule.pool_size; first += Warp::size) {
      const uint32_t number = first + warp_.lane();
      if (number < kernel_.schedule.pool_size) slots_[number].sample = {};
      to_regenerate_.push_if(number < kernel_.schedule.pool_size, number);
    }
    while (true) {
      warp_.sync();
      const uint32_t rays =
          std::min(count(held_ != no_slot) + to_traverse_.size(), uint32_t{Warp::size});
      const uint32_t others = std::max(to_shade_.size(), to_regenerate_.size());
      if (rays > others) {
        traverse(rays);
      } else if (others == 0) {
        break;
      } else if (to_shade_.size() == others) {
        shade();
      } else {
        regenerate();
      }
    }
    warp_.add(kernel_.tally->counters.rays, steps_.rays());
  }

  RAYKILN_HD void shade() {
    uint32_t number = 0;
    const bool has_slot = to_shade_.pop(number);
    Step next = Step::none;
    if constexpr (has_glass_shadows) {
      if (number >= shadow_first) next = steps_.shade_shadow(slots_[number -= shadow_first]);
    }
    if (has_slot && next == Step::none) next = steps_.shade(slots_[number]);
    enqueue(number, next);
  }

  RAYKILN_HD void regenerate() {
    uint32_t number = 0;
    const bool has_slot = to_regenerate_.pop(number);
    Slot& slot = slots_[number];
    SampleId sample;
    if (has_slot && slot.sample.exists()) {
      if (!steps_.finish(slot)) warp_.add(kernel_.tally->counters.rejected_samples, 1);
      sample = slot.sample.next(kernel_.launch.samples);
    }
    groups_.deal(has_slot && !sample.exists(), sample);
    if (has_slot) slot.sample = sample;
    Step next = has_slot && groups_.has_groups() ? Step::regenerate : Step::none;
    if (sample.exists()) next = steps_.start(slot, sample);
    enqueue(number, next);
  }

  /// Gives rays to idle lanes, and goes on until enough are idle again. A lane whose ray is not
  /// done keeps its stack through any other steps.
  RAYKILN_HD void traverse(uint32_t rays) {
    to_traverse_.pop_if(held_ == no_slot, held_);
    const bool has_ray = held_ != no_slot;
    const bool is_shadow = Tracer::defers_shadows && (held_ & shadow_first) != 0;
    Slot& slot = slots_[held_ % shadow_first];
    if (has_ray && traversal_.is_done()) {
      traversal_.start();
      if (!is_shadow && slot.depth == 1)
        traversal_.skip_to(fetch(kernel_.pixels[slot.sample.turn]).entry_points);
    }

    Hit hit = slot.hit(is_shadow);
    const Search search = is_shadow && !has_glass_shadows ? Search::any : Search::nearest;
    const uint32_t fewest = rays * (warp_size - kernel_.schedule.regenerate_at) / warp_size;
    do {
      // Idle lanes prepare a ray too, or the compiler would keep their last one in registers for
      // good.
      const TraversalRay ray = traversal_.prepare(slot.query(is_shadow));
      rays = advance(ray, search, hit, rays, fewest);
    } while (Traversal::has_instances && rays > fewest);

    warp_.sync();  // Idle lanes have read a slot that is not theirs.
    if (has_ray && !is_shadow) slot.set_hit(hit);
    if constexpr (has_glass_shadows) {
      if (has_ray && is_shadow) slot.shadow_hit = hit;
    }
    const Step next = has_ray && traversal_.is_done() ? retire(slot, is_shadow, hit) : Step::none;
    to_shade_.push_if(next == Step::shade, held_);
    to_regenerate_.push_if(next == Step::regenerate, held_);
    if (next != Step::none) held_ = no_slot;
  }

  /// Returns how many rays are left, once they are few enough or some have changed their trees.
  RAYKILN_HD uint32_t advance(const TraversalRay& ray, Search search, Hit& hit, uint32_t rays,
                              uint32_t fewest) {
    do {
      // Leaves are put off until a good share of the lanes has one (Aila and Laine 2009).
      const uint32_t fewest_at_nodes = rays * 5 / 8;
      float reach = ray.reach(hit);
      pin(reach);
      while (traversal_.is_at_node()) {
        traversal_.visit_node(ray.slab, reach);
        if (count_lanes(warp_.active_lanes()) <= fewest_at_nodes) break;
      }
      if (Traversal::has_instances &&
          count(traversal_.is_at_boundary()) > count(traversal_.is_at_leaf())) {
        traversal_.cross_boundaries();
        return count(!traversal_.is_done());
      }
      if (traversal_.is_at_leaf()) traversal_.visit_leaf(ray, search, hit);
      rays = count(!traversal_.is_done());
    } while (rays > fewest);
    return rays;
  }

  /// `Step::none` if the lane keeps the slot, to trace its segment next.
  RAYKILN_HD Step retire(Slot& slot, [[maybe_unused]] bool is_shadow, Hit hit) {
    if constexpr (Tracer::defers_shadows) {
      if (is_shadow) {
        const Step next = steps_.end_shadow(slot, hit);
        if (next == Step::shade_shadow) return Step::shade;
        held_ -= shadow_first;
        return next == Step::traverse ? Step::none : next;
      }
    }
    return Steps::step_after(hit);
  }

  RAYKILN_HD void enqueue(uint32_t number, Step next) {
    const bool has_shadow = Tracer::defers_shadows && next == Step::traverse_shadow;
    warp_.sync();  // Other lanes have read the places that this one may write.
    to_traverse_.push_if(has_shadow || next == Step::traverse,
                         number + (has_shadow ? shadow_first : 0));
    to_shade_.push_if(next == Step::shade, number);
    to_regenerate_.push_if(next == Step::regenerate, number);
  }

  [[nodiscard]] RAYKILN_HD uint32_t count(bool yes) const { return count_lanes(warp_.ballot(yes)); }

  // These are the same in all lanes.
  const Kernel& kernel_;
  Warp warp_;
  std::array<Slot, max_pool_size>& slots_;
  SlotQueue<Warp> to_traverse_, to_shade_, to_regenerate_;
  GroupDealer<Warp> groups_;

  Steps steps_;
  Traversal traversal_;
  uint32_t held_ = no_slot;  // The slot whose ray this lane is tracing.
};

}  // namespace raykiln
