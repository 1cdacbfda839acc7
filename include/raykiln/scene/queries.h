#pragma once

#include "raykiln/scene/scene.h"

// What one ray meets in a scene.

namespace raykiln {

template <Repertoire R, class Visitor>
RAYKILN_HD auto visit_shape(const SceneView& scene, uint32_t primitive, Visitor visitor) {
  if constexpr (R == Repertoire::spheres) {
    const Sphere sphere = scene.shapes.of<Sphere>()[primitive];  // A copy is one 16-byte load.
    return visitor(sphere);
  } else {
    return scene.primitive_shapes[primitive].visit(scene.shapes, visitor);
  }
}

/// Calls `go_on(distance, primitive)` for each primitive that might be within `max_distance`, until
/// it says no.
template <Repertoire R, class GoOn>
RAYKILN_HD void test_primitives(const SceneView& scene, const Probe& probe,
                                const float& max_distance, GoOn go_on) {
  const auto test_run = [&](uint32_t first, uint32_t count) {
    for (uint32_t i = first; i < first + count; ++i) {
      const float distance =
          visit_shape<R>(scene, i, [&](const auto& shape) { return intersect(shape, probe); });
      if (!go_on(distance, i)) return false;
    }
    return true;
  };
  if (test_run(0, scene.constants.loose_primitives)) {
    traverse(scene.nodes, scene.constants.root, probe, max_distance, test_run);
  }
}

template <Repertoire R = Repertoire::everything>
RAYKILN_HD Hit closest_hit(const SceneView& scene, const Probe& probe) {
  Hit hit;
  test_primitives<R>(scene, probe, hit.distance, [&](float distance, uint32_t primitive) {
    hit.consider(distance, primitive);
    return true;
  });
  return hit;
}

/// Whether the probe gets as far as `goal` without meeting any other primitive.
RAYKILN_HD inline bool reaches(const SceneView& scene, const Probe& probe, Hit goal) {
  bool clear = true;
  test_primitives<Repertoire::everything>(
      scene, probe, goal.distance, [&](float distance, uint32_t primitive) {
        clear = !(distance < goal.distance) || primitive == goal.primitive;
        return clear;
      });
  return clear;
}

RAYKILN_HD inline TexturePoint texture_point_at(const SceneView& scene, const Probe& probe,
                                                uint32_t primitive, const Surface& surface) {
  return visit_shape<Repertoire::everything>(
      scene, primitive, [&](const auto& shape) { return texture_point(shape, surface, probe); });
}

/// A hit's surface, and its material with the textures' values there.
struct Shading {
  Surface surface;
  Material material;
};

template <Repertoire R = Repertoire::everything>
RAYKILN_HD Shading shading_at(const SceneView& scene, const Probe& probe, uint32_t primitive) {
  Shading shading{
      visit_shape<R>(scene, primitive, [&](const auto& shape) { return surface_at(shape, probe); }),
      scene.materials[scene.primitive_materials[primitive]]};
  if constexpr (R == Repertoire::everything) {
    if (scene.constants.has_textures && is_textured(shading.material)) {
      const TexturePoint at = texture_point_at(scene, probe, primitive, shading.surface);
      shading.material = shading.material.visit(
          [&](const auto& kind) { return Material(palette_of(scene).apply(kind, at)); });
    }
  }
  return shading;
}

}  // namespace raykiln
