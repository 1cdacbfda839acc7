#include "tests/support/every_backend.h"
#include "tests/support/scene_text.h"

namespace raykiln::test {
namespace {

std::string smoke_ball(double radius, double density, std::string_view more = "") {
  return fmt::format(
      R"({{"type": "sphere", "center": [0, 0, 0], "radius": {}, "medium": {{"density": {}, "albedo": 0}} {}}})",
      radius, density, more);
}

std::string smoke_box(std::string_view low, std::string_view high, double density,
                      double albedo = 0) {
  return fmt::format(
      R"({{"type": "box", "min": {}, "max": {}, "medium": {{"density": {}, "albedo": {}}}}})", low,
      high, density, albedo);
}

std::string objects(std::string_view list) { return fmt::format(R"("objects": [{}])", list); }

constexpr MapView central_ray{.pixels = 1, .spp = 1 << 17, .max_depth = 1, .background = 1};

TEST_P(EveryBackend, FromInsideAMediumLightFallsByBeerLambert) {
  SceneDescription scene =
      parse_scene(MapView{.spp = 1024, .background = 1}.of(objects(smoke_ball(1, 1))), "test.json");
  scene.view = {
      .from = Vec3d{}, .at = Vec3d{1, 1, 1}, .up = {}, .view_height = {}, .focus_distance = {}};
  EXPECT_TRUE(is_uniform(render(scene), std::exp(-1.0F), 1e-3F));
}

TEST_P(EveryBackend, ADenseWhiteCloudVanishesInAWhiteFurnaceAtTheDefaultDepth) {
  const std::string scene = R"({"image": {"width": 4, "height": 4, "spp": 16},
    "background": {"type": "constant", "color": 1},
    "objects": [{"type": "sphere", "center": [0, 0, 0], "radius": 1, "medium": {"density": 30, "albedo": 1}}]})";
  EXPECT_TRUE(is_uniform(render(scene), 1));
  EXPECT_EQ(parse_scene(MapView{}.of(objects(smoke_ball(1, 1))), "test.json").image.max_depth, 50);
}

TEST_P(EveryBackend, OverlappingMediaAddAndTheirBoundariesCostNoDepth) {
  EXPECT_TRUE(
      is_uniform(render(central_ray.of(objects(smoke_ball(2, 0.25) + "," + smoke_ball(1, 0.5)))),
                 std::exp(-2.0F), 3e-3F));
}

TEST_P(EveryBackend, DensityIsPerWorldUnitUnderATransform) {
  EXPECT_TRUE(is_uniform(render(central_ray.of(objects(
                             smoke_ball(1, 0.25, R"(, "transform": [{"scale": [1, -3, 1]}])")))),
                         std::exp(-1.5F), 1e-4F));
}

TEST_P(EveryBackend, ARayCanLeaveAndReenterAConcaveMedium) {
  // Forty slabs, so that they also go through the BVH.
  std::string slabs;
  for (int i = 0; i < 40; ++i) {
    slabs += (i > 0 ? "," : "") + smoke_box(fmt::format("[-0.5, {}, -0.5]", i),
                                            fmt::format("[0.5, {}.5, 0.5]", i), 0.05);
  }
  EXPECT_TRUE(is_uniform(render(central_ray.of(objects(slabs))), std::exp(-1.0F), 5e-3F));
}

TEST_P(EveryBackend, AMediumInsideGlassAbsorbsBetweenItsReflections) {
  MapView view = central_ray;
  view.max_depth = 50;
  const float through = std::exp(-1.0F);
  const float expected = 0.04F + square(0.96F) * through / (1 - 0.04F * through);
  EXPECT_TRUE(is_uniform(
      render(view.of(objects(smoke_ball(1, 0.5, R"(, "material": {"type": "dielectric"})")))),
      expected, 3e-3F));
}

TEST_P(EveryBackend, AWhiteMediumIsInvisibleInAFurnace) {
  const MapView view{.spp = 16, .max_depth = 10'000, .background = 1};
  EXPECT_TRUE(
      is_uniform(render(view.of(objects(smoke_box("[-1, -1, -1]", "[1, 1, 1]", 3, 1)))), 1));
}

TEST_P(EveryBackend, SmokeStandingExactlyOnTheFloorDimsBothWays) {
  const MapView view{.pixels = 2, .spp = 1 << 16};
  const Image image = render(
      view.of(objects(floor_of(R"({"type": "lambertian", "albedo": 1})") + "," +
                      smoke_box("[-9, 0, -9]", "[9, 1, 9]", 0.4)) +
              R"(, "lights": [{"type": "directional", "direction": [3, -4, 0], "intensity": 1}])"));
  EXPECT_TRUE(is_uniform(image, 0.8F / pi * std::exp(-0.4F - 0.5F), 1.5e-3F));
}

}  // namespace
}  // namespace raykiln::test
