#include "host/scene/outline.h"

#include <algorithm>
#include <tuple>

#include "host/scene/even_sample.h"

namespace raykiln {
namespace {

constexpr size_t outline_boxes = 4096;

/// The bounds of some of the shapes, among which a pile of repeated ones counts once.
std::vector<Box> sample_bounds(const Geometry& geometry) {
  std::vector<Box> sample;
  const size_t step = geometry.size() / outline_boxes + 1;
  Shapes::for_each([&]<class Shape>() {
    const std::vector<Shape>& shapes = geometry.shapes.of<Shape>();
    for (size_t i = 0; i * step < shapes.size(); ++i)
      sample.push_back(bounds(shapes[step == 1 ? i : even_sample(i, shapes.size())]));
  });
  std::erase_if(sample, [](const Box& box) { return box.empty(); });
  const auto place = [](const Box& box) {
    return std::tuple(box.center().x, box.center().y, box.center().z);
  };
  std::ranges::sort(sample, {}, place);
  sample.erase(std::ranges::unique(sample, {}, place).begin(), sample.end());
  return sample;
}

/// Tells strays by their distance from the core, where nearly all shapes are.
class StrayTest {
 public:
  explicit StrayTest(std::vector<Box> sample) {
    const auto most_strays = std::ssize(sample) / 20;
    if (most_strays == 0) return;
    const auto span_of = [&](int axis) {
      std::ranges::sort(sample, {}, [axis](const Box& box) { return box.low[axis]; });
      const float low = sample.begin()[most_strays].low[axis];
      std::ranges::sort(sample, {}, [axis](const Box& box) { return -box.high[axis]; });
      return Vec2{low, sample.begin()[most_strays].high[axis]};
    };
    const std::array spans{span_of(0), span_of(1), span_of(2)};
    const Box core{{spans[0].x, spans[1].x, spans[2].x}, {spans[0].y, spans[1].y, spans[2].y}};
    center_ = core.center();
    core_size_ = max_component(core.size());
    if (std::ranges::count_if(sample, *this) > most_strays) core_size_ = infinity;
  }

  bool operator()(const Box& box) const {
    return max_component(abs(box.center() - center_)) > 3 * core_size_ &&
           max_component(box.size()) < core_size_;
  }

 private:
  Vec3 center_{};
  float core_size_ = infinity;
};

}  // namespace

Outline Outline::of(const SceneDescription& scene) {
  const StrayTest is_stray(scene.may_hold_strays ? sample_bounds(scene) : std::vector<Box>{});
  const size_t per_box = scene.size() / outline_boxes + 1;
  Outline outline;
  size_t room = 0;
  scene.for_each([&](const auto& shape, MaterialId /*material*/) {
    const Box box = bounds(shape);
    if (box.empty()) return;
    if (is_stray(box)) {
      ++outline.strays;
      return;
    }
    if (room == 0) {
      outline.boxes.emplace_back();
      room = per_box;
    }
    --room;
    outline.boxes.back().grow(box);
  });
  if (outline.boxes.empty()) outline.boxes.push_back({{-1, -1, -1}, {1, 1, 1}});
  return outline;
}

}  // namespace raykiln
