#pragma once

#include <span>

#include "host/scene/scene.h"

namespace raykiln {

/// Beyond this, positions are stored relative to a point nearby.
inline constexpr double far_from_origin = 1e4;

/// The scene's `origin`, given a point in each of its files' objects. It is zero unless the objects
/// that the camera visits lie so far out that floats would lose their detail.
Vec3d choose_origin(std::span<const Vec3d> anchors, const SceneDescription& scene);

}  // namespace raykiln
