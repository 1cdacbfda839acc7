#pragma once

#include <map>
#include <string>

#include "host/scene/scene.h"
#include "tests/support/chi_square.h"

namespace raykiln::test {

/// Spheres that each glow with their index plus one, so that a pixel tells which was hit.
template <class SphereAt>
SceneDescription numbered_spheres(int count, SphereAt sphere_at) {
  SceneDescription scene;
  scene.background = {{}, {}};
  for (int i = 0; i < count; ++i) {
    const auto index = static_cast<float>(i);
    scene.add(sphere_at(index), scene.add_material(Emissive{{Rgb::all(index + 1)}, 1}));
  }
  return scene;
}

inline SceneDescription scattered_spheres(int count) {
  Uniform uniform;
  return numbered_spheres(
      count, [&](float) { return Sphere{uniform.point(1), uniform.between(0.001F, 0.05F)}; });
}

/// Arrangements that break naive BVH builders or overflow their stacks.
inline std::map<std::string, SceneDescription> hard_sphere_sets() {
  const auto doubling = [](float i) {
    return Sphere{{3 * std::exp2(i - 50), 0, 0}, std::exp2(i - 50)};
  };
  // Each step leaves all the rest in one bin, so the heuristic peels off one at a time.
  const auto spiral = [](float i) {
    const float reach = std::exp2(i / 2 - 45);
    return Sphere{reach * Vec3{std::cos(i), std::sin(i), std::cos(3 * i)}, reach / 32};
  };
  return {
      {"none", numbered_spheres(0, doubling)},
      {"one", numbered_spheres(1, [](float) { return Sphere{{}, 1}; })},
      {"doubling", numbered_spheres(100, doubling)},
      {"spiral", numbered_spheres(200, spiral)},
      {"concentric",
       numbered_spheres(70'000, [](float i) { return Sphere{{}, (i + 1) / 70'000}; })},
      {"scattered", scattered_spheres(5000)},
  };
}

}  // namespace raykiln::test
