#include "host/scene/world_origin.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace raykiln {
namespace {

/// The nearest point where the scene's largest checker repeats, so that its cubes stay in place.
Vec3d on_checker_grid(Vec3d point, const SceneDescription& scene) {
  float largest = 0;
  for (const Texture& texture : scene.textures) {
    if (texture.is<CheckerTexture>())
      largest = std::max(largest, texture.as<CheckerTexture>().size);
  }
  if (largest == 0) return point;
  // The size as it was written, since a float's error adds up over millions of cubes.
  const std::string written = fmt::to_string(largest);
  double size = 0;
  std::from_chars(written.data(), written.data() + written.size(), size);
  const auto offset = [&](int axis) { return std::remainder(point[axis], 2 * size); };
  return point - Vec3d{offset(0), offset(1), offset(2)};
}

}  // namespace

Vec3d choose_origin(std::span<const Vec3d> anchors, const SceneDescription& scene) {
  if (anchors.empty()) return {};
  const std::optional<Vec3d>& eye = scene.view.from;
  const auto distance = [&](Vec3d anchor) { return eye ? length(anchor - *eye) : 0; };
  const Vec3d anchor = std::ranges::min(anchors, {}, distance);
  const bool is_far = length(anchor) > std::max(far_from_origin, 4 * distance(anchor));
  return is_far ? on_checker_grid(anchor, scene) : Vec3d{};
}

}  // namespace raykiln
