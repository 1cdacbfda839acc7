#include <random>

#include "host/api/scene_state.h"
#include "tests/support/every_backend.h"

namespace raykiln::test {
namespace {

std::vector<float> scattered(size_t count, uint32_t seed, float reach) {
  std::mt19937 random(seed);
  std::vector<float> values(3 * count);
  for (float& value : values) value = reach * static_cast<float>(random() % 4096) / 4096;
  return values;
}

/// Coloured clouds, each with a hidden particle, over a floor and among fixed particles.
SceneDescription clouds(const std::vector<std::vector<float>>& positions, bool movable) {
  Scene scene = Scene::parse(R"({"image": {"width": 40, "height": 30, "spp": 3},
    "camera": {"from": [2, 3, 7], "at": [1, 1, 1]},
    "lights": [{"type": "directional", "direction": [1, -2, -1], "intensity": 2}],
    "objects": [{"type": "plane", "point": [0, -1, 0], "normal": [0, 1, 0]}]})");
  for (const std::vector<float>& cloud : positions) {
    std::vector<float> radii(cloud.size() / 3, 0.06F);
    radii[1] = 0;
    scene.add(Particles{.positions = cloud,
                        .radii = radii,
                        .colors = scattered(radii.size(), 0, 1),
                        .movable = movable});
    scene.add(Particles{.positions = scattered(20, static_cast<uint32_t>(cloud.size()), 2),
                        .radius = 0.05F});
  }
  return description_of(scene);
}

TEST_P(EveryBackend, MovedParticlesLookAsIfTheyWereBuiltThere) {
  std::vector<std::vector<float>> positions;
  for (const uint32_t count : {300, 2, 70, 500, 9, 40})
    positions.push_back(scattered(count, 1 + count, 2));
  const Job job = whole_image(clouds(positions, true));
  const DeviceScene held = build(clouds(positions, true));
  uint32_t seed = 1000;
  for (const std::vector<uint32_t>& moved :
       {std::vector<uint32_t>{}, {3}, {3}, {0, 1}, {5, 2, 0}}) {
    for (const uint32_t cloud : moved) {
      ++seed;
      positions[cloud] =
          scattered(positions[cloud].size() / 3, seed, static_cast<float>(1 + seed % 4));
      held.built->move(2 * cloud, positions[cloud], {});
    }
    held.prepare(job.constants.camera);
    EXPECT_TRUE(
        same_pixels(render_image(held.backends, job).image, render(clouds(positions, false))))
        << seed;
  }
}

TEST_P(EveryBackend, WhittedsDefaultLightFollowsANewCamera) {
  SceneDescription scene =
      parse_scene(R"({"integrator": "whitted", "image": {"width": 9, "height": 9, "spp": 1},
    "objects": [{"type": "sphere", "center": [0, 0, 0], "radius": 1}]})",
                  "test.json");
  const DeviceScene held = build(scene);
  scene.view.from = {-3, 0, -4};
  held.prepare(place_camera(scene));
  EXPECT_TRUE(same_pixels(render_image(held.backends, whole_image(scene)).image, render(scene)));
}

}  // namespace
}  // namespace raykiln::test
