// Highway includes this file once for each vector target.
#if defined(RAYKILN_BEAM_SEARCH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYKILN_BEAM_SEARCH_INL_H
#undef RAYKILN_BEAM_SEARCH_INL_H
#else
#define RAYKILN_BEAM_SEARCH_INL_H
#endif

#include "host/cpu/beam.h"
#include "host/cpu/lanes-inl.h"
#include "host/cpu/wide_bvh.h"

HWY_BEFORE_NAMESPACE();
namespace raykiln::HWY_NAMESPACE {

/// Rays that run close together, as the camera's do, often pass only a few primitives. One
/// traversal of the tree then finds those for the whole batch.
class BeamSearch {
 public:
  BeamSearch(const SceneView& scene, const WideBvh<lanes>& bvh) : scene_(scene), bvh_(bvh) {}

  /// False if the rays are better taken through the tree one by one.
  template <class RayOf>
  bool narrows(size_t count, RayOf ray_of) {
    if (count < 8 * lanes) return false;
    const auto keeps_close = [&](size_t row) {
      return dot(ray_of(0).direction, ray_of(row).direction) > 0.95F;
    };
    if (!keeps_close(count / 3) || !keeps_close(count - 1)) return false;
    found_.clear();
    leaves_ = 0;
    return search(bvh_.root(), beam_around(count, ray_of));
  }

  /// All that the rays can hit, but for loose primitives.
  [[nodiscard]] std::span<const uint32_t> found() const { return found_; }

 private:
  static constexpr size_t most_found = 2 * lanes;
  static constexpr size_t most_leaves = 12;

  struct Bounds {
    Box origins, directions;

    void grow(const Bounds& other) {
      origins.grow(other.origins);
      directions.grow(other.directions);
    }
  };

  template <class RayOf>
  RAYKILN_OUT_OF_LINE static Beam beam_around(size_t count, RayOf ray_of) {
    Columns<Bounds, lanes> each_lane;
    for_each_lane([&](size_t lane) { each_lane.set(lane, {}); });
    for (size_t row = 0; row < count; row += lanes) {
      for_each_lane([&, first = std::min(row, count - lanes)](size_t lane) {
        Ray ray = ray_of(first + lane);
        Bounds bounds = each_lane.get(lane);
        bounds.grow({{ray.origin, ray.origin}, {ray.direction, ray.direction}});
        each_lane.set(lane, bounds);
      });
    }
    Bounds all;
    for (size_t lane = 0; lane < lanes; ++lane) all.grow(each_lane.get(lane));
    return {all.origins, all.directions};
  }

  RAYKILN_OUT_OF_LINE static std::array<int32_t, lanes> children_met(
      const WideBvh<lanes>::Node& node, Beam beam) {
    std::array<int32_t, lanes> links = node.links;
    for_each_lane([&](size_t lane) {
      links[lane] = beam.meets(node.boxes.get(lane)) ? links[lane] : WideLink::none;
    });
    return links;
  }

  bool search(int32_t link, const Beam& beam) {
    if (link == WideLink::none) return true;
    if (WideLink::is_leaf(link) != 0) return ++leaves_ <= most_leaves && search_leaf(link, beam);
    return std::ranges::all_of(children_met(bvh_.nodes()[WideLink::node(link)], beam),
                               [&](int32_t child) { return search(child, beam); });
  }

  bool search_leaf(int32_t link, const Beam& beam) {
    return Shapes::visit(WideLink::kind(link), [&]<class Shape>() {
      const auto [first, count] = bvh_.leaves<Shape>().runs[WideLink::leaf(link)];
      for (uint32_t primitive = first; primitive < first + count; ++primitive) {
        if (beam.meets(CenteredBox::enclosing(bounds(scene_.shape<Shape>(primitive)))))
          found_.push_back(primitive);
      }
      return !HoldsPrototype<Shape> && !std::same_as<Shape, Cutout> && found_.size() <= most_found;
    });
  }

  const SceneView& scene_;
  const WideBvh<lanes>& bvh_;
  std::vector<uint32_t> found_;
  size_t leaves_ = 0;
};

}  // namespace raykiln::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
