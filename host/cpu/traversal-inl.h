// Highway includes this file once for each vector target.
#if defined(RAYKILN_TRAVERSAL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYKILN_TRAVERSAL_INL_H
#undef RAYKILN_TRAVERSAL_INL_H
#else
#define RAYKILN_TRAVERSAL_INL_H
#endif

#include <memory>
#include <span>
#include <vector>

#include "host/cpu/lanes-inl.h"
#include "host/cpu/wide_bvh.h"
#include "raykiln/scene/queries.h"

HWY_BEFORE_NAMESPACE();
namespace raykiln::HWY_NAMESPACE {

/// Takes many rays through a wide BVH together, each with its own stack, one step each per round.
/// A step has no branches and does not wait for the one before, which belongs to another ray, so
/// the core overlaps them. A single ray would stall on every guess and every load.
class Traversal {
 public:
  /// Few enough that their stacks' tops stay in the first-level cache.
  static constexpr size_t max_rays = 128;

  Traversal(const SceneView& scene, const WideBvh<lanes>& bvh)
      : scene_(scene),
        bvh_(bvh),
        // Room for the end marker and a whole vector's store, in an odd number of cache lines.
        stack_stride_((divide_rounding_up<size_t>(bvh.stack_size() + 1 + lanes, 16) | 1) * 16),
        stack_links_(max_rays * stack_stride_, WideLink::none),
        stack_entries_(max_rays * stack_stride_, -infinity) {}

  /// Improves the hits of rays `first` to `first + count`.
  template <class ProbeOf, class Hits>
  void trace(ProbeOf probe_of, Search search, Hits& hits, size_t first, size_t count) {
    for_each_row(count,
                 [&](size_t ray) { prepare(ray, probe_of(first + ray), hits.get(first + ray)); });
    for (uint32_t ray = 0; ray < count; ++ray) node_steps_[ray] = {ray, bvh_.root()};
    walk(count, search);
    for_each_row(count, [&](size_t ray) { hits.set(first + ray, hits_.get(ray)); });
  }

 private:
  struct PreparedRay {
    Probe probe;
    SlabRay slab;
    int32_t order_shift;
    uint32_t given;  ///< The primitive of the hit that it came with.
  };

  struct Step {
    uint32_t ray;
    int32_t link;
  };

  using Steps = std::span<const Step>;

  void prepare(size_t ray, Probe probe, Hit hit) {
    rays_.set(
        ray, {probe, SlabRay::from(probe), order_bits * octant_of(probe.direction), hit.primitive});
    hits_.set(ray, hit);
  }

  /// From the roots in `node_steps_`. Each pass is a short loop of its own: the longer a loop's
  /// body, the fewer steps overlap.
  [[gnu::flatten, gnu::noinline]] void walk(size_t count, Search search) {
    for (uint32_t ray = 0; ray < count; ++ray) tops_[ray] = ray * stack_stride_ + 1;
    size_t nodes = count;
    size_t leaves = 0;
    // Deals the rays of a queue to the queues of their next steps. The queue may be one of those.
    const auto advance = [&](Steps steps) {
      for (const Step done : steps) {
        const Step next{done.ray, stack_links_[--tops_[done.ray]]};
        node_steps_[nodes] = next;
        leaf_steps_[leaves] = next;
        nodes += WideLink::is_node(next.link);
        leaves += WideLink::is_leaf(next.link);
      }
    };
    while (nodes + leaves > 0) {
      const Steps at_nodes(node_steps_.data(), std::exchange(nodes, 0));
      for_each_fetched(
          at_nodes, [&](Step step) { return &bvh_.nodes()[WideLink::node(step.link)]; },
          [&](Step step, const auto& node) { push_children(step.ray, node); });
      advance(at_nodes);

      const Steps at_leaves(leaf_steps_.data(), std::exchange(leaves, 0));
      Shapes::for_each([&]<class Shape>() {
        if ((bvh_.kinds() >> Shapes::tag_of<Shape>() & 1) != 0)
          test_leaves<Shape>(of_kind<Shape>(at_leaves), search);
      });
      for (const Step step : at_leaves) drop_links_behind_hit(step.ray, search);
      advance(at_leaves);
    }
  }

  /// Calls `use(step, *locate(step))`, having asked for that memory some steps earlier.
  template <class Locate, class Use>
  void for_each_fetched(Steps steps, Locate locate, Use use) const {
    if (!bvh_.is_large()) {
      for (const Step step : steps) use(step, *locate(step));
      return;
    }
    constexpr size_t lead = 8;
    for (size_t i = 0; i < steps.size() + lead; ++i) {
      if (i < steps.size()) prefetch(*locate(steps[i]));
      if (i >= lead) use(steps[i - lead], *locate(steps[i - lead]));
    }
  }

  template <class T>
  static void prefetch(const T& object) {
#pragma GCC unroll 16
    for (size_t byte = 0; byte < sizeof object; byte += 64)
      __builtin_prefetch(reinterpret_cast<const char*>(&object) + byte);
  }

  /// Pushes the children that the ray enters, the nearest last.
  void push_children(uint32_t index, const WideBvh<lanes>::Node& node) {
    const Floats floats;
    const Ints ints;
    const Words words;
    const PreparedRay ray = rays_.get(index);

    // `overlap`, for all children at once and with fused multiply-adds.
    auto entry = hn::Zero(floats);
    auto exit = hn::Set(floats, hits_.get(index).distance);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) {
      const auto column = static_cast<size_t>(axis);
      const auto slope = hn::Set(floats, ray.slab.slope[axis]);
      const auto middle = hn::MulAdd(hn::Load(floats, node.boxes.column(column)), slope,
                                     hn::Set(floats, ray.slab.intercept[axis]));
      const auto reach = hn::Load(floats, node.boxes.column(3 + column));
      entry = hn::Max(entry, hn::NegMulAdd(reach, hn::Abs(slope), middle));
      exit = hn::Min(exit, hn::MulAdd(reach, hn::Abs(slope), middle));
    }

    const auto places =
        hn::And(hn::ShiftRightSame(hn::Load(words, node.order.data()), ray.order_shift),
                hn::Set(words, lanes - 1));
    entry = hn::TableLookupLanes(entry, hn::IndicesFromVec(floats, places));
    exit = hn::TableLookupLanes(exit, hn::IndicesFromVec(floats, places));
    const auto links =
        hn::TableLookupLanes(hn::Load(ints, node.links.data()), hn::IndicesFromVec(ints, places));
    tops_[index] = keep_on_stack(tops_[index], links, entry,
                                 hn::Le(entry, hn::Mul(exit, hn::Set(floats, slab_slack))));
  }

  [[nodiscard]] WideBvh<lanes>::Leaf leaf_of(Step step) const {
    return bvh_.leaves()[WideLink::leaf(step.link)];
  }

  template <class Shape>
  Steps of_kind(Steps steps) {
    if (bvh_.kinds() == 1U << Shapes::tag_of<Shape>()) return steps;
    size_t alike = 0;
    for (const Step step : steps) {
      alike_steps_[alike] = step;
      alike += static_cast<size_t>(leaf_of(step).block.tag() == Shapes::tag_of<Shape>());
    }
    return {alike_steps_.data(), alike};
  }

  template <class Shape>
  [[gnu::flatten, gnu::noinline]] void test_leaves(Steps steps, [[maybe_unused]] Search search) {
    if constexpr (std::same_as<Shape, Instance>) {
      if (!steps.empty()) enter_instances(steps, search);
    } else if constexpr (HoldsPrototype<Shape>) {
      for (const Step step : steps) {
        const uint32_t primitive = leaf_of(step).first_primitive;
        consider(step.ray,
                 distance_to(scene_.shape<Shape>(primitive), rays_.get(step.ray).probe, scene_),
                 primitive);
      }
    } else {
      for_each_fetched(
          steps, [&](Step step) { return &bvh_.blocks<Shape>()[leaf_of(step).block.index()]; },
          [&](Step step, const auto& block) { test_block(step.ray, block); });
      for (const Step step : steps) keep_nearest(step);
    }
  }

  template <class Shape>
  void test_block(uint32_t ray, const Columns<Shape, lanes>& block) {
    const Probe probe = rays_.get(ray).probe;
    for_each_lane([&](size_t lane) { distances_[ray][lane] = intersect(block.get(lane), probe); });
    if constexpr (std::same_as<Shape, Cutout>) {
      for (size_t lane = 0; lane < lanes; ++lane) {
        if (distances_[ray][lane] < infinity && !is_solid(block.get(lane), probe, scene_))
          distances_[ray][lane] = infinity;
      }
    }
  }

  /// A second traversal takes these rays through their prototypes, to the end.
  void enter_instances(Steps steps, Search search) {
    if (!inner_) inner_ = std::make_unique<Traversal>(scene_, bvh_);
    std::array<float, max_rays> to_world_distance;
    for (uint32_t i = 0; i < steps.size(); ++i) {
      const auto& instance = scene_.shape<Instance>(leaf_of(steps[i]).first_primitive);
      const Probe probe = rays_.get(steps[i].ray).probe;
      const LocalRay local = instance.placement.localize(probe);
      to_world_distance[i] = local.to_world_distance;
      inner_->prepare(i, probe_within(leaf_of(steps[i]).first_primitive, probe, local.ray),
                      {hits_.get(steps[i].ray).distance / local.to_world_distance});
      inner_->node_steps_[i] = {i, bvh_.prototype_root(instance.prototype)};
    }
    inner_->walk(steps.size(), search);
    for (uint32_t i = 0; i < steps.size(); ++i) {
      const Hit inner = inner_->hits_.get(i);
      if (inner.found())
        hits_.set(steps[i].ray, {inner.distance * to_world_distance[i], inner.primitive,
                                 leaf_of(steps[i]).first_primitive});
    }
  }

  void keep_nearest(Step step) {
    const Floats floats;
    const auto all = hn::Load(floats, distances_[step.ray].data());
    const auto nearest = hn::MinOfLanes(floats, all);
    const auto lane = static_cast<uint32_t>(hn::FindKnownFirstTrue(floats, hn::Eq(all, nearest)));
    consider(step.ray, hn::GetLane(nearest), leaf_of(step).first_primitive + lane);
  }

  void consider(uint32_t ray, float distance, uint32_t primitive) {
    // A loser goes to the spare row: choosing an address needs no branch.
    const auto wins = static_cast<size_t>(hits_.get(ray).loses_to(distance, primitive));
    hits_.set(max_rays + wins * (ray - max_rays), {distance, primitive});
  }

  /// Only the top vector's worth: deeper links get their turn, or cost one fruitless step.
  void drop_links_behind_hit(uint32_t ray, Search search) {
    const Floats floats;
    const Hit hit = hits_.get(ray);
    if (search == Search::any) {
      const auto blocked = static_cast<size_t>(hit.primitive != rays_.get(ray).given);
      tops_[ray] -= blocked * (tops_[ray] - ray * stack_stride_ - 1);
      return;
    }
    const size_t window = std::min(tops_[ray] - ray * stack_stride_, lanes);
    const size_t bottom = tops_[ray] - window;
    const auto entries = hn::LoadU(floats, &stack_entries_[bottom]);
    const auto ahead = hn::Le(entries, hn::Set(floats, hit.distance * slab_slack));
    tops_[ray] = keep_on_stack(bottom, hn::LoadU(Ints(), &stack_links_[bottom]), entries,
                               hn::And(ahead, hn::FirstN(floats, window)));
  }

  size_t keep_on_stack(size_t top, hn::Vec<Ints> links, hn::Vec<Floats> entries,
                       hn::Mask<Floats> keep) {
    const Floats floats;
    const Ints ints;
    hn::StoreU(hn::Compress(links, hn::RebindMask(ints, keep)), ints, &stack_links_[top]);
    hn::StoreU(hn::Compress(entries, keep), floats, &stack_entries_[top]);
    return top + hn::CountTrue(floats, keep);
  }

  const SceneView& scene_;
  const WideBvh<lanes>& bvh_;
  std::unique_ptr<Traversal> inner_;
  size_t stack_stride_;
  // Each ray's stack rests on `WideLink::none`, which is never behind a hit.
  std::vector<int32_t> stack_links_;
  std::vector<float> stack_entries_;
  Columns<PreparedRay, max_rays + 16> rays_;
  Columns<Hit, max_rays + 16> hits_;
  HWY_ALIGN std::array<std::array<float, lanes>, max_rays> distances_{};
  std::array<size_t, max_rays> tops_{};
  std::array<Step, max_rays + 1> node_steps_{}, leaf_steps_{}, alike_steps_{};
};

}  // namespace raykiln::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
