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

#include "host/cpu/batch-inl.h"
#include "host/cpu/wide_tests-inl.h"
#include "physics/scene/queries.h"

HWY_BEFORE_NAMESPACE();
namespace raykiln::HWY_NAMESPACE {

/// Takes many rays through a wide BVH together, each with its own stack, one step each per round.
/// A step has no branches and does not wait for the one before, which belongs to another ray, so
/// the core overlaps them. A single ray would stall on every guess and every load.
class Traversal {
 public:
  Traversal(const SceneView& scene, const WideBvh<lanes>& bvh)
      : scene_(scene),
        bvh_(bvh),
        // Room for the end marker and a whole vector's store, in an odd number of cache lines.
        stack_stride_((divide_rounding_up<size_t>(bvh.stack_size() + 1 + lanes, 16) | 1) * 16),
        stack_links_(batch_size * stack_stride_, WideLink::none),
        stack_entries_(batch_size * stack_stride_, -infinity) {}

  template <class QueryOf>
  void improve(Batch<Hit>& hits, size_t count, Search search, QueryOf query_of) {
    for_each_row(count, [&](size_t ray) { prepare(ray, query_of(ray), hits.get(ray)); });
    for (uint32_t ray = 0; ray < count; ++ray) node_steps_[ray] = {ray, bvh_.root()};
    traverse(count, search);
    for_each_row(count, [&](size_t ray) { hits.set(ray, hits_.get(ray)); });
  }

 private:
  struct PreparedRay {
    RayQuery query;
    SlabRay slab;
    int32_t order_shift;
    uint32_t given;  ///< The primitive of the hit that it came with.
  };

  struct Step {
    uint32_t ray;
    int32_t link;
  };

  using Steps = std::span<const Step>;

  void prepare(size_t ray, RayQuery query, Hit hit) {
    rays_.set(
        ray, {query, SlabRay::from(query), order_bits * octant_of(query.direction), hit.primitive});
    hits_.set(ray, hit);
  }

  /// From the roots in `node_steps_`. Each pass is a short loop of its own: the longer a loop's
  /// body, the fewer steps overlap.
  RAYKILN_OUT_OF_LINE void traverse(size_t count, Search search) {
    for (uint32_t ray = 0; ray < count; ++ray) tops_[ray] = ray * stack_stride_ + 1;
    if ((bvh_.kinds() >> Shapes::tag_of<Triangle>() & 1) != 0)
      for_each_row(count, [this](size_t ray) {
        turned_rays_.set(ray, TurnedRay::from(rays_.get(ray).query));
      });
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
    constexpr size_t lead = 20;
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
    const PreparedRay ray = rays_.get(index);
    const size_t top = tops_[index];
    tops_[index] =
        top + list_entered_children(node, ray.slab, ray.order_shift, hits_.get(index).distance,
                                    &stack_links_[top], &stack_entries_[top]);
  }

  template <class Shape>
  [[nodiscard]] const WideBvh<lanes>::Run& run_of(Step step) const {
    return bvh_.leaves<Shape>().runs[WideLink::leaf(step.link)];
  }

  template <class Shape>
  Steps of_kind(Steps steps) {
    if (bvh_.kinds() == 1U << Shapes::tag_of<Shape>()) return steps;
    return keep_if(steps,
                   [](Step step) { return WideLink::kind(step.link) == Shapes::tag_of<Shape>(); });
  }

  /// The result lasts until the next call, which may take it as its `steps`.
  template <class Keep>
  Steps keep_if(Steps steps, Keep keep) {
    size_t kept = 0;
    for (const Step step : steps) {
      kept_steps_[kept] = step;
      kept += static_cast<size_t>(keep(step));
    }
    return {kept_steps_.data(), kept};
  }

  template <class Shape>
  RAYKILN_OUT_OF_LINE void test_leaves(Steps steps, Search search) {
    if constexpr (std::same_as<Shape, Instance>) {
      if (!steps.empty()) enter_instances(steps, search);
    } else if constexpr (HoldsPrototype<Shape>) {
      for (const Step step : steps) {
        const uint32_t primitive = run_of<Shape>(step).first_primitive;
        consider(step.ray,
                 distance_to(scene_.shape<Shape>(primitive), rays_.get(step.ray).query, scene_),
                 primitive);
      }
    } else {
      steps = test_blocks<Shape>(steps);
      for (const Step step : steps) keep_nearest(step.ray, run_of<Shape>(step).first_primitive);
      if (search == Search::nearest && bvh_.is_large()) prefetch_for_shading<Shape>(steps);
    }
    for (const Step step : steps) drop_links_behind_hit(step.ray, search);
  }

  /// Returns the steps whose `distances_` may hold a hit. Most do not, and need nothing more.
  template <class Shape>
  Steps test_blocks(Steps steps) {
    const auto block_of = [blocks = bvh_.leaves<Shape>().blocks.data()](Step step) {
      return &blocks[WideLink::leaf(step.link)];
    };
    const auto test = [&](Step step, const auto& block) {
      prefetch(run_of<Shape>(step));
      test_block(step.ray, block);
    };
    if constexpr (std::same_as<Shape, Sphere>) {
      for_each_fetched(steps, block_of, [&](Step step, const auto& block) {
        is_near_[step.ray] =
            comes_near(block, rays_.get(step.ray).query, hits_.get(step.ray).distance);
      });
      steps = keep_if(steps, [&](Step step) { return is_near_[step.ray]; });
      for (const Step step : steps) test(step, *block_of(step));
      return steps;
    } else {
      for_each_fetched(steps, block_of, test);
      return keep_if(steps, [&](Step step) { return may_improve(step.ray); });
    }
  }

  template <class Shape>
  void prefetch_for_shading(Steps steps) const {
    const uint32_t first = scene_.constants.first_primitive[Shapes::tag_of<Shape>()];
    const uint32_t last = scene_.constants.first_primitive[Shapes::tag_of<Shape>() + 1] - 1;
    for (const Step step : steps) {
      const uint32_t primitive = std::clamp(hits_.get(step.ray).primitive, first, last);
      prefetch(scene_.shape<Shape>(primitive));
      prefetch(scene_.primitive_materials[primitive]);
    }
  }

  [[nodiscard]] bool may_improve(uint32_t ray) const {
    const Floats floats;
    const auto limit =
        hn::Set(floats, lesser(hits_.get(ray).distance, std::numeric_limits<float>::max()));
    return !hn::AllFalse(floats, hn::Le(hn::Load(floats, distances_[ray].data()), limit));
  }

  template <class Shape>
  void test_block(uint32_t ray, const Columns<Shape, lanes>& block) {
    const RayQuery query = rays_.get(ray).query;
    if constexpr (std::same_as<Shape, Triangle>) {
      intersect_triangles(block, turned_rays_.get(ray), distances_[ray]);
      if (scene_.constants.has_one_sided_faces && query.is_from_camera())
        drop_hits(ray, [&](size_t lane) { return is_culled(block.get(lane), query, scene_); });
    } else {
      for_each_lane(
          [&](size_t lane) { distances_[ray][lane] = intersect(block.get(lane), query); });
    }
    if constexpr (std::same_as<Shape, Cutout>)
      drop_hits(ray, [&](size_t lane) { return !is_solid(block.get(lane), query, scene_); });
  }

  template <class Passes>
  void drop_hits(uint32_t ray, Passes passes) {
    for (size_t lane = 0; lane < lanes; ++lane) {
      if (distances_[ray][lane] < infinity && passes(lane)) distances_[ray][lane] = infinity;
    }
  }

  /// A second traversal takes these rays through their prototypes, to the end.
  void enter_instances(Steps steps, Search search) {
    if (!inner_) inner_ = std::make_unique<Traversal>(scene_, bvh_);
    std::array<float, batch_size> to_world_distance;
    for (uint32_t i = 0; i < steps.size(); ++i) {
      const auto& instance = scene_.shape<Instance>(run_of<Instance>(steps[i]).first_primitive);
      const RayQuery query = rays_.get(steps[i].ray).query;
      const LocalRay local = instance.placement.localize(query);
      to_world_distance[i] = local.to_world_distance;
      inner_->prepare(i, query_within(run_of<Instance>(steps[i]).first_primitive, query, local.ray),
                      {hits_.get(steps[i].ray).distance * slab_slack / local.to_world_distance});
      inner_->node_steps_[i] = {i, bvh_.prototype_root(instance.prototype)};
    }
    inner_->traverse(steps.size(), search);
    for (uint32_t i = 0; i < steps.size(); ++i) {
      const Hit inner = inner_->hits_.get(i);
      if (!inner.found()) continue;
      Hit hit = hits_.get(steps[i].ray);
      hit.consider(inner.distance * to_world_distance[i], inner.primitive,
                   run_of<Instance>(steps[i]).first_primitive);
      hits_.set(steps[i].ray, hit);
    }
  }

  void keep_nearest(uint32_t ray, uint32_t first) {
    const Floats floats;
    const auto all = hn::Load(floats, distances_[ray].data());
    const auto nearest = hn::MinOfLanes(floats, all);
    const auto lane = static_cast<uint32_t>(hn::FindKnownFirstTrue(floats, hn::Eq(all, nearest)));
    consider(ray, hn::GetLane(nearest), first + lane);
  }

  void consider(uint32_t ray, float distance, uint32_t primitive) {
    // A loser goes to the spare row: choosing an address needs no branch.
    const auto wins = static_cast<size_t>(hits_.get(ray).loses_to(distance, primitive));
    hits_.set(batch_size + wins * (size_t{ray} - batch_size), {distance, primitive});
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
    const auto keep = hn::And(ahead, hn::FirstN(floats, window));
    const Ints ints;
    const auto kept = kept_lanes(floats, keep);
    hn::StoreU(pick(hn::LoadU(ints, &stack_links_[bottom]), kept), ints, &stack_links_[bottom]);
    hn::StoreU(pick(entries, kept), floats, &stack_entries_[bottom]);
    tops_[ray] = bottom + hn::CountTrue(floats, keep);
  }

  const SceneView& scene_;
  const WideBvh<lanes>& bvh_;
  std::unique_ptr<Traversal> inner_;
  size_t stack_stride_;
  // Each ray's stack rests on `WideLink::none`, which is never behind a hit.
  std::vector<int32_t> stack_links_;
  std::vector<float> stack_entries_;
  Batch<PreparedRay> rays_;
  Batch<Hit> hits_;
  HWY_ALIGN std::array<std::array<float, lanes>, batch_size> distances_{};
  std::array<size_t, batch_size> tops_{};
  std::array<Step, batch_size + 1> node_steps_{}, leaf_steps_{}, kept_steps_{};
  std::array<bool, batch_size> is_near_{};
  Batch<TurnedRay> turned_rays_;
};

}  // namespace raykiln::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
