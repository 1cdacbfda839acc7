// Inputs at the edges of float arithmetic, of the counters and of the BVH.

#include "cuda/gpu_memory.h"
#include "host/scene/place_camera.h"
#include "tests/support/every_backend.h"
#include "tests/support/sphere_sets.h"

namespace raykiln::test {
namespace {

SceneDescription empty_furnace(uint32_t side, uint32_t spp) {
  SceneDescription scene;
  scene.image.size = {side, side};
  scene.image.spp = spp;
  scene.background = {Rgb::all(1), Rgb::all(1)};
  return scene;
}

TEST_P(EveryBackend, AnEmptySceneIsItsBackgroundAtAnySampleCount) {
  for (const uint32_t spp : {1, 3, 8, 10, 99}) {
    for (const float radiance : {0.5F, 0x1p100F}) {
      SceneDescription scene = empty_furnace(5, spp);
      scene.background = {Rgb::all(radiance), Rgb::all(radiance)};
      EXPECT_TRUE(is_uniform(render(scene), radiance)) << spp << " spp";
    }
  }
}

TEST_P(EveryBackend, AFurnaceBallShowsItsAlbedoAtAnyScaleAndPlace) {
  for (const float scale : {1e-15F, 1e-6F, 1e-3F, 1.0F, 1e3F, 1e6F, 1e13F}) {
    for (const float radii_away : {0.0F, 1e4F}) {
      SceneDescription scene = empty_furnace(24, 16);
      const Vec3 center = scale * radii_away * Vec3{0.6F, -0.64F, 0.48F};
      scene.add(Sphere{center, scale}, scene.add_material(Lambertian{{Rgb::all(0.5F)}}));
      scene.view.at = center.as<double>();
      scene.view.from = (center + scale * Vec3{1, 1, 1}).as<double>();
      EXPECT_TRUE(is_uniform(render(scene), 0.5F)) << "scale " << scale << ", moved " << radii_away;
    }
  }
}

TEST_P(EveryBackend, TheLargestAllowedSceneStillRenders) {
  SceneDescription scene = empty_furnace(8, 4);
  scene.add(Sphere{Vec3::all(1e18F), 1e18F}, scene.add_material(Lambertian{{Rgb::all(0.5F)}}));
  scene.view = {.from = Vec3d::all(-1e18),
                .at = Vec3d::all(0),
                .up = {},
                .vfov = 10,
                .view_height = {},
                .focus_distance = {}};
  EXPECT_TRUE(is_uniform(render(scene), 0.5F));
}

TEST_P(EveryBackend, TheHugeGroundHasNoRingsAtGrazingAngles) {
  SceneDescription scene = empty_furnace(64, 16);
  scene.add(Sphere{{0, -1000, 0}, 1000}, scene.add_material(Lambertian{{Rgb::all(0.5F)}}));
  // The horizon is 3.6 degrees down; the view starts just under it.
  scene.view.from = {0, 2, 0};
  scene.view.at = {100, 2 - 100 * std::tan(5.7 * std::numbers::pi / 180), 0};
  scene.view.vfov = 4;
  EXPECT_TRUE(is_uniform(render(scene), 0.5F));
}

TEST_P(EveryBackend, HollowGlassIsTheSameEitherWayAndInvisibleInAFurnace) {
  const auto hollow = [](float inner_radius, float inner_ior) {
    SceneDescription scene = empty_furnace(32, 16);
    scene.image.max_depth = 10'000;
    scene.add(Sphere{{}, 1}, scene.add_material(Dielectric{1.5F}));
    scene.add(Sphere{{}, inner_radius}, scene.add_material(Dielectric{inner_ior}));
    return scene;
  };
  SceneDescription negative = hollow(-0.8F, 1.5F);
  SceneDescription bubble = hollow(0.8F, 1 / 1.5F);
  EXPECT_TRUE(is_uniform(render(negative), 1, 1e-5F));
  EXPECT_TRUE(is_uniform(render(bubble), 1, 1e-5F));
  negative.background = bubble.background = Background{};
  EXPECT_TRUE(same_pixels(render(negative), render(bubble), 1e-3F));
}

TEST_P(EveryBackend, NoLightLeaksIntoAClosedSphere) {
  SceneDescription scene = empty_furnace(16, 16);
  scene.add(Sphere{{300, 0, 0}, 1}, scene.add_material(Lambertian{{Rgb::all(1)}}));
  scene.view.from = {300.5, 0, 0};
  scene.view.at = {0, 0, 0};
  EXPECT_TRUE(is_uniform(render(scene), 0));
}

TEST_P(EveryBackend, PixelsShowTheSphereThatBruteForceFinds) {
  for (auto [name, scene] : hard_sphere_sets()) {
    scene.image = {.size = {16, 16}, .spp = 1, .sample_at = Vec2{0.3F, 0.6F}, .display = {}};
    for (const double distance : {0x1p-40, 0.4, 3.0}) {
      scene.view.from = distance * Vec3d{-0.3, 0.2, 0.5};
      scene.view.at = distance * Vec3d{1, 0, 0};
      const Camera camera = place_camera(scene);
      const std::vector<Sphere>& spheres = scene.shapes.of<Sphere>();
      const auto brute_force = [&](uint32_t x, uint32_t y) {
        const Ray ray = camera.ray({x, y}, Sampler(0, 0));
        Hit hit;
        for (uint32_t i = 0; i < spheres.size(); ++i) hit.consider(intersect(spheres[i], ray), i);
        return Rgb::all(hit.found() ? static_cast<float>(hit.primitive + 1) : 0);
      };
      EXPECT_TRUE(matches(render(scene), brute_force, 0)) << name << " from " << distance;
    }
  }
}

TEST_P(EveryBackend, SamplesThatAreNotFiniteAreCounted) {
  SceneDescription scene = empty_furnace(4, 99);
  scene.background.top.y = std::nanf("");
  const RenderedImage rendered = render_image(backends_for(scene), whole_image(scene));
  EXPECT_TRUE(is_uniform(rendered.image, 0));
  EXPECT_EQ(rendered.report.rejected_samples, 4 * 4 * 99);
}

TEST_P(EveryBackend, RaysAreCountedOnePerSegment) {
  SceneDescription scene = empty_furnace(7, 37);
  scene.image.max_depth = 5;
  scene.add(Sphere{{}, 1e3F}, scene.add_material(Lambertian{{Rgb::all(1)}}));
  scene.view.from = {0, 0, 1};
  EXPECT_EQ(render_image(backends_for(scene), whole_image(scene)).report.rays, 7 * 7 * 37 * 5);
}

TEST(GpuMemory, ARenderThatDoesNotFitIsRefusedWithBothFigures) {
  // Two streams of 2^26 sums of 16 bytes and 2^20 pixels of 68, and 64 MiB to spare.
  const Tuning tuning{.launch_slots = 1 << 26, .streams = 2};
  const uint64_t needed = tuning.buffer_bytes(empty_furnace(8192, 16).image);
  EXPECT_EQ(error_from<TooLargeForGpu>([&] { require_gpu_memory(needed, 1'000'000'000); }),
            "the render needs 2357198848 bytes of GPU memory, but 1000000000 are free");
  EXPECT_NO_THROW(require_gpu_memory(needed, 2'357'198'848));
}

TEST_P(EveryBackend, TheLastPixelsOfHugeImagesAreRight) {
  for (const uint32_t side : {23'171, 46'341, 65'537, 1'000'000}) {
    SceneDescription scene = empty_furnace(side, 1);
    scene.image.sample_at = {0.5F, 0.5F};
    scene.view = {.from = Vec3d{0, 0, 9},
                  .at = Vec3d{},
                  .up = {},
                  .projection = Projection::orthographic,
                  .view_height = side,
                  .focus_distance = {}};
    const float corner = static_cast<float>(side) / 2 - 0.5F;
    scene.add(Sphere{{corner - 2, -corner, 0}, 0.4F},
              scene.add_material(Emissive{{Rgb::all(2)}, 1}));
    const auto expected = [](uint32_t x, uint32_t y) {
      return Rgb::all(x == 13 && y == 15 ? 2 : 1);
    };
    EXPECT_TRUE(matches(render(scene, Rect{side - 16, side - 16, 16, 16}), expected, 0)) << side;
  }
}

}  // namespace
}  // namespace raykiln::test
