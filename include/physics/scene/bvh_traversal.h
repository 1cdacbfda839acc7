#pragma once

#include "physics/scene/entry_points.h"
#include "physics/scene/queries.h"

namespace raykiln {

/// A query in the space of one tree, prepared for that tree's boxes and triangles.
struct TraversalRay {
  RayQuery query;
  uint32_t instance;  ///< `Hit::none` in the world.
  float to_world_distance;
  SlabRay slab;
  TurnedRay turned;

  RAYKILN_HD static TraversalRay from(const RayQuery& query, uint32_t instance = Hit::none,
                                      float to_world_distance = 1) {
    return {query, instance, to_world_distance, SlabRay::from(query), TurnedRay::from(query)};
  }

  /// How far boxes are worth entering, given a hit in the world's units.
  [[nodiscard]] RAYKILN_HD float reach(Hit hit) const {
    return hit.distance * slab_slack / to_world_distance;
  }
};

template <class Features, class Shape>
RAYKILN_HD void test_shape(const SceneView& scene, uint32_t primitive, const TraversalRay& ray,
                           Hit& hit) {
  const auto& shape = fetch(scene.shape<Shape>(primitive));
  if constexpr (std::derived_from<Shape, Triangle>) {
    const float distance =
        intersect_turned(ray.turned.turned(shape), ray.turned) * ray.to_world_distance;
    if constexpr (has_textures<Features>) {
      // Most are missed, and need none of the rest.
      if (!(distance <= hit.distance) || distance == infinity) return;
      if constexpr (std::same_as<Shape, Cutout>) {
        if (!is_solid<Features>(shape, ray.query, scene)) return;
      } else {
        // Read again, so that it need not wait in registers.
        if (is_culled<Features>(scene.shape<Shape>(primitive), ray.query, scene)) return;
      }
    }
    hit.consider(distance, primitive, ray.instance);
  } else {
    hit.consider(distance_to(shape, ray.query, scene) * ray.to_world_distance, primitive,
                 ray.instance);
  }
}

/// Replaces `hit` if the ray meets a primitive of the leaf before it. The leaf holds no instance.
template <class Features>
RAYKILN_HD void test_leaf(const SceneView& scene, BvhLink leaf, const TraversalRay& ray, Hit& hit) {
  scene.visit_kind<typename Features::Shapes>(leaf.first(), [&]<class Shape>() {
    if constexpr (!std::same_as<Shape, Instance>) {
      uint32_t primitive = leaf.first();
      RAYKILN_KEEP_ROLLED
      do {
        test_shape<Features, Shape>(scene, primitive, ray, hit);
      } while (++primitive != leaf.first() + leaf.count());
    }
  });
}

/// One ray's way through the world's tree and those of its instances, a step at a time, so that a
/// warp can choose which step its lanes take together. The ray's own steps are always the same.
template <class Features>
class BvhTraversal {
 public:
  static constexpr bool has_instances = Features::Shapes::template has<Instance>;

  /// For the stack. It is kept apart so that the rest can stay in registers.
  using Links = std::array<BvhLink, (has_instances ? 2 : 1) * LinkStack::capacity>;

  RAYKILN_HD BvhTraversal(const SceneView& scene, Links& links)
      : scene_(scene), stack_(links.data()) {}

  RAYKILN_HD void start() {
    stack_.clear();
    link_ = scene_.constants.root;
    instance_ = Hit::none;
  }

  /// Replaces the root, just after `start`.
  RAYKILN_HD void skip_to(const EntryPoints& entries) {
    for (size_t i = entries.links.size() - 1; i > 0; --i)
      stack_.push_if(!entries.links[i].is_none(), entries.links[i]);
    link_ = entries.links.front();
  }

  [[nodiscard]] RAYKILN_HD bool is_done() const { return link_.is_none(); }
  [[nodiscard]] RAYKILN_HD bool is_at_node() const { return link_.is_node(); }
  [[nodiscard]] RAYKILN_HD bool is_at_leaf() const {
    return !is_at_node() && link_.precedes(first_boundary());
  }
  /// Where the ray enters or leaves an instance.
  [[nodiscard]] RAYKILN_HD bool is_at_boundary() const {
    return !is_done() && !link_.precedes(first_boundary());
  }

  /// Takes a query from the world to the tree that the ray is in.
  [[nodiscard]] RAYKILN_HD TraversalRay prepare(RayQuery query) const {
    const uint32_t instance = has_instances ? instance_ : Hit::none;
    float to_world_distance = 1;
    if (instance != Hit::none) {
      const LocalRay local = fetch(scene_.shape<Instance>(instance)).placement.localize(query);
      query = query_within(instance, query, local.ray);
      to_world_distance = local.to_world_distance;
    }
    TraversalRay ray = TraversalRay::from(query, instance, to_world_distance);
    pin(ray.slab.slope);
    pin(ray.slab.intercept);
    return ray;
  }

  RAYKILN_HD void visit_node(const SlabRay& ray, float reach) {
    link_ = descend(fetch(scene_.nodes[link_.node()]), ray, reach, stack_);
  }

  RAYKILN_HD void visit_leaf(const TraversalRay& ray, Search search, Hit& hit) {
    const uint32_t before = hit.primitive;
    test_leaf<Features>(scene_, link_, ray, hit);
    link_ = search == Search::any && hit.primitive != before ? BvhLink::none() : stack_.pop();
  }

  /// Does nothing if the ray is at none. It must then be prepared again.
  RAYKILN_HD void cross_boundaries() {
    if (link_.is_to_world()) {
      instance_ = Hit::none;
      link_ = stack_.pop();
    }
    const bool enters = is_at_boundary();
    stack_.push_if(enters, BvhLink::to_world());
    if (enters) {
      instance_ = link_.first();
      link_ = scene_.prototype_roots[scene_.shape<Instance>(instance_).prototype];
    }
  }

 private:
  [[nodiscard]] RAYKILN_HD BvhLink first_boundary() const {
    return has_instances ? scene_.first_instance_leaf() : BvhLink::none();
  }

  const SceneView& scene_;
  LinkStack stack_;
  BvhLink link_ = BvhLink::none();
  uint32_t instance_ = Hit::none;
};

/// Traces one ray after another from start to end, with one stack for them all.
class RayCaster {
 public:
  RAYKILN_HD explicit RayCaster(const SceneView& scene) : scene_(scene) {}

  RAYKILN_HD Hit closest_hit(const RayQuery& query) {
    return search_trees(query, Search::nearest, closest_loose_hit(scene_, query));
  }

  /// Whether the query gets as far as `goal` without meeting any other primitive.
  RAYKILN_HD bool reaches(const RayQuery& query, Hit goal) {
    return passes_loose(scene_, query, goal) &&
           search_trees(query, Search::any, goal).primitive == goal.primitive;
  }

 private:
  RAYKILN_HD Hit search_trees(const RayQuery& query, Search search, Hit hit) {
    BvhTraversal<AllFeatures> traversal(scene_, links_);
    for (traversal.start(); !traversal.is_done(); traversal.cross_boundaries()) {
      const TraversalRay ray = traversal.prepare(query);
      while (traversal.is_at_node() || traversal.is_at_leaf()) {
        while (traversal.is_at_node()) traversal.visit_node(ray.slab, ray.reach(hit));
        if (traversal.is_at_leaf()) traversal.visit_leaf(ray, search, hit);
      }
    }
    return hit;
  }

  const SceneView& scene_;
  BvhTraversal<AllFeatures>::Links links_;
};

}  // namespace raykiln
