// Highway includes this file once for each vector target.
#if defined(RAYKILN_HIT_FINDER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYKILN_HIT_FINDER_INL_H
#undef RAYKILN_HIT_FINDER_INL_H
#else
#define RAYKILN_HIT_FINDER_INL_H
#endif

#include "host/cpu/batch-inl.h"
#include "host/cpu/traversal-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raykiln::HWY_NAMESPACE {

/// Finds the closest hits of a batch: loose primitives with a ray in each lane, then the BVH.
class HitFinder {
 public:
  HitFinder(const SceneView& scene, const WideBvh<lanes>& bvh)
      : scene_(scene), traversal_(scene, bvh) {}

  /// Replaces each of `hits` where `probe_of(row)` meets something nearer.
  template <class ProbeOf>
  void improve(Batch<Hit>& hits, size_t count, Search search, ProbeOf probe_of) {
    for (const uint32_t primitive : std::span(scene_.loose, scene_.constants.loose_count)) {
      scene_.visit_shape(primitive, [&]<class Shape>(const Shape& shape) {
        if constexpr (!HoldsPrototype<Shape>) {
          const auto test = [=, &hits, this](size_t i) {
            Hit hit = hits.get(i);
            hit.consider(distance_to(shape, probe_of(i), scene_), primitive);
            hits.set(i, hit);
          };
          if constexpr (std::same_as<Shape, Cutout>) {
            for_each_scalar_row(count, test);
          } else {
            for_each_row(count, test);
          }
        }
      });
    }
    for (size_t first = 0; first < count; first += Traversal::max_rays) {
      traversal_.trace(probe_of, search, hits, first, std::min(count - first, Traversal::max_rays));
    }
  }

 private:
  const SceneView& scene_;
  Traversal traversal_;
};

}  // namespace raykiln::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
