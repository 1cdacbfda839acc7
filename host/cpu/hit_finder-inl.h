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
  HitFinder(const SceneView& scene, const WideBvh<lanes>& bvh) : scene_(scene), traversal_(bvh) {}

  /// Replaces each of `hits` where `probe_of(row)` meets something nearer.
  template <class ProbeOf>
  void improve(Batch<Hit>& hits, size_t count, ProbeOf probe_of) {
    for (uint32_t primitive = 0; primitive < scene_.constants.loose_primitives; ++primitive) {
      scene_.primitive_shapes[primitive].visit(scene_.shapes, [&](const auto& shape) {
        for_each_row(count, [=, &hits](size_t i) {
          Hit hit = hits.get(i);
          hit.consider(intersect(shape, probe_of(i)), primitive);
          hits.set(i, hit);
        });
      });
    }
    for (size_t first = 0; first < count; first += Traversal::max_rays) {
      traversal_.trace(probe_of, hits, first, std::min(count - first, Traversal::max_rays));
    }
  }

 private:
  const SceneView& scene_;
  Traversal traversal_;
};

}  // namespace raykiln::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
