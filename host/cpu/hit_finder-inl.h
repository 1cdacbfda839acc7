// Highway includes this file once for each vector target.
#if defined(RAYKILN_HIT_FINDER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYKILN_HIT_FINDER_INL_H
#undef RAYKILN_HIT_FINDER_INL_H
#else
#define RAYKILN_HIT_FINDER_INL_H
#endif

#include "host/cpu/batch-inl.h"
#include "host/cpu/beam_search-inl.h"
#include "host/cpu/traversal-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raykiln::HWY_NAMESPACE {

/// Finds the closest hits of a batch. Loose primitives, and those few that a narrow beam meets, are
/// tested with a ray in each lane. Otherwise each ray goes through the BVH.
class HitFinder {
 public:
  HitFinder(const SceneView& scene, const WideBvh<lanes>& bvh)
      : scene_(scene),
        has_tree_(bvh.root() != WideLink::none),
        beam_(scene, bvh),
        traversal_(scene, bvh) {
    scene.for_each_loose(
        [this](const auto& /*shape*/, uint32_t primitive) { loose_.push_back(primitive); });
  }

  /// Replaces each of `hits` where `query_of(row)` meets something nearer.
  template <class QueryOf>
  void improve(Batch<Hit>& hits, size_t count, Search search, QueryOf query_of) {
    test_each(loose_, hits, count, query_of);
    if (!has_tree_) return;
    if (beam_.narrows(count, query_of)) {
      test_each(beam_.found(), hits, count, query_of);
    } else {
      traversal_.improve(hits, count, search, query_of);
    }
  }

 private:
  template <class QueryOf>
  void test_each(std::span<const uint32_t> primitives, Batch<Hit>& hits, size_t count,
                 QueryOf query_of) const {
    for (const uint32_t primitive : primitives) {
      scene_.visit_shape(primitive, [&]<class Shape>(const Shape& shape) {
        if constexpr (!HoldsPrototype<Shape>) {
          const auto keeping_nearer = [=, &hits](auto distance_for) {
            return [=, &hits](size_t i) {
              Hit hit = hits.get(i);
              hit.consider(distance_for(query_of(i)), primitive);
              hits.set(i, hit);
            };
          };
          if constexpr (std::same_as<Shape, Cutout>) {
            for_each_scalar_row(count, keeping_nearer([&, this](const RayQuery& query) {
                                  return distance_to(shape, query, scene_);
                                }));
          } else if constexpr (std::same_as<Shape, Triangle>) {
            // A batch's rays all come from the camera or none does, so one can stand for them.
            RayQuery behind = query_of(0);
            behind.direction = rescaled(shape.area_vector());
            const Vec3 outward = is_culled(shape, behind, scene_) ? behind.direction : Vec3{};
            for_each_row(count, keeping_nearer([=](const RayQuery& query) {
                           const float distance = intersect(shape, query);
                           return dot(outward, query.direction) > 0 ? infinity : distance;
                         }));
          } else {
            for_each_row(count, keeping_nearer([=](const RayQuery& query) {
                           return intersect(shape, query);
                         }));
          }
        }
      });
    }
  }

  const SceneView& scene_;
  std::vector<uint32_t> loose_;
  bool has_tree_;
  BeamSearch beam_;
  Traversal traversal_;
};

}  // namespace raykiln::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
