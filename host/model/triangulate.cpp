#include "host/model/triangulate.h"

#include <algorithm>

#include "host/input/error.h"
#include "host/input/limits.h"

namespace raykiln {
namespace {

/// The polygon as seen along its normal.
class PolygonOutline {
 public:
  explicit PolygonOutline(std::span<const Vec3> corners) : corners_(corners) {
    for (uint32_t i = 1; i + 1 < corners.size(); ++i) normal_ += cross(edge(0, i), edge(0, i + 1));
  }

  /// Positive where the way from a through b to c turns left.
  [[nodiscard]] double turn(uint32_t a, uint32_t b, uint32_t c) const {
    return dot(cross(edge(a, b), edge(a, c)), normal_);
  }

  /// A corner on top of one of the triangle's own does not count: bridges to holes repeat corners.
  [[nodiscard]] bool holds(const std::array<uint32_t, 3>& triangle, uint32_t corner) const {
    const auto [a, b, c] = triangle;
    return turn(a, b, corner) >= 0 && turn(b, c, corner) >= 0 && turn(c, a, corner) >= 0 &&
           std::ranges::none_of(triangle,
                                [&](uint32_t own) { return corners_[own] == corners_[corner]; });
  }

 private:
  [[nodiscard]] Vec3d edge(uint32_t from, uint32_t to) const {
    return corners_[to].as<double>() - corners_[from].as<double>();
  }

  std::span<const Vec3> corners_;
  Vec3d normal_{};
};

/// Ear clipping. Only a corner that is not convex can lie inside an ear.
void clip_ears(const PolygonOutline& outline, uint32_t count, std::vector<uint32_t> dents,
               std::vector<std::array<uint32_t, 3>>& triangles) {
  std::vector<uint32_t> next(count);
  std::vector<uint32_t> previous(count);
  for (uint32_t i = 0; i < count; ++i) previous[next[i] = (i + 1) % count] = i;
  uint64_t tests = 0;
  const auto is_ear = [&](const std::array<uint32_t, 3>& ear) {
    if (outline.turn(ear[0], ear[1], ear[2]) <= 0) return false;
    if (tests > 4 * square(uint64_t{limits::concave_corners}))
      throw InputError("a concave face is too tangled to cut into triangles");
    return std::ranges::none_of(dents,
                                [&](uint32_t dent) { return ++tests, outline.holds(ear, dent); });
  };
  // An outline that crosses itself runs out of ears. The rest of it becomes a fan.
  bool has_ears = true;
  for (uint32_t tip = 0, failures = 0; count > 2;) {
    const std::array ear{previous[tip], tip, next[tip]};
    has_ears = has_ears && failures <= count;
    if (has_ears && !is_ear(ear)) {
      tip = next[tip];
      ++failures;
      continue;
    }
    triangles.push_back(ear);
    std::erase(dents, tip);
    previous[next[ear[0]] = ear[2]] = ear[0];
    --count;
    failures = 0;
    tip = ear[0];  // Only the two neighbours can have become ears.
  }
}

}  // namespace

void triangulate(std::span<const Vec3> corners, std::vector<std::array<uint32_t, 3>>& triangles) {
  triangles.clear();
  const auto count = static_cast<uint32_t>(corners.size());
  const PolygonOutline outline(corners);
  std::vector<uint32_t> dents;
  for (uint32_t i = 0; i < count; ++i) {
    if (outline.turn((i + count - 1) % count, i, (i + 1) % count) <= 0) dents.push_back(i);
  }
  if (dents.empty()) {
    for (uint32_t i = 1; i + 1 < count; ++i) triangles.push_back({0, i, i + 1});
  } else if (count <= limits::concave_corners) {
    clip_ears(outline, count, std::move(dents), triangles);
  } else {
    throw InputError("a concave face has {} corners; the limit is {}", count,
                     limits::concave_corners);
  }
}

}  // namespace raykiln
