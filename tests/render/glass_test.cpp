// Light in and through glass, against closed forms and against scattering alone.

#include "tests/support/every_backend.h"
#include "tests/support/models.h"
#include "tests/support/scene_text.h"

namespace raykiln::test {
namespace {

constexpr std::string_view plain_glass = R"({"type": "dielectric"})";
constexpr std::string_view smooth_glass =
    R"({"type": "principled", "base_color": 1, "roughness": 0, "transmission": 1})";
constexpr std::string_view thin_glass =
    R"({"type": "principled", "base_color": [1, 0.5, 1], "roughness": 0, "transmission": 1, "thin_walled": true})";
constexpr std::string_view green_glass =
    R"({"type": "principled", "base_color": 1, "roughness": 0, "transmission": 1, "ior": 1,
        "attenuation_color": [0.25, 1, 0.5], "attenuation_distance": 2})";

std::string ball_of(std::string_view material, double y = 0, double radius = 1) {
  return fmt::format(R"({{"type": "sphere", "center": [0, {}, 0], "radius": {}, "material": {}}})",
                     y, radius, material);
}

/// Wide, and above the camera of `from_below_the_pane`.
std::string pane_of(std::string_view material, double thickness = 0.1) {
  if (material == thin_glass) {
    return fmt::format(
        R"({{"type": "quad", "corner": [-90, 1, -90], "u": [180, 0, 0], "v": [0, 0, 180], "material": {}}})",
        material);
  }
  return fmt::format(
      R"({{"type": "box", "min": [-90, 1, -90], "max": [90, {}, 90], "material": {}}})",
      1 + thickness, material);
}

/// A floor so dark that the pane sends next to none of its light back. It shows irradiance / 1000
/// π.
SceneDescription from_below_the_pane(std::string_view objects, std::string_view lights = "",
                                     uint32_t spp = 1) {
  return parse_scene(
      fmt::format(R"({{"image": {{"width": 4, "height": 4, "spp": {}}},
        "camera": {{"from": [0, 0.5, 0], "at": [0, 0, 0], "projection": "orthographic", "view_height": 1e-3}},
        "background": {{"type": "constant", "color": 0}}, "objects": [{}, {}], "lights": [{}]}})",
                  spp, floor_of(R"({"type": "lambertian", "albedo": 1e-3})"), objects, lights),
      "test.json");
}

/// A narrow view straight down the y axis.
std::string down_the_axis(std::string_view objects, uint32_t spp = 1024) {
  return MapView{.pixels = 2, .side = 1e-3, .spp = spp}.of(
      fmt::format(R"("objects": [{}])", objects));
}

std::string glowing_below() {
  return fmt::format(
      R"({{"type": "plane", "point": [0, -9, 0], "normal": [0, 1, 0], "material": {}}})",
      glowing("1"));
}

TEST_P(EveryBackend, ASunShinesThroughAPane) {
  // At Brewster's angle, whose tangent is 1.5, a face reflects half of (5/13)².
  constexpr std::string_view sun =
      R"({"type": "directional", "direction": [3, -2, 0], "intensity": 3141.593})";
  const float cosine = 2 / std::sqrt(13.0F);
  const float reflected = square(5.0F / 13) / 2;
  const auto floor_under = [&](std::string_view glass) {
    return mean_of(render(from_below_the_pane(pane_of(glass), sun, 16)));
  };
  const Rgb through_two_faces = Rgb::all(cosine * (1 - reflected) / (1 + reflected));
  EXPECT_TRUE(near(floor_under(plain_glass), through_two_faces, 3e-4F));
  EXPECT_TRUE(near(floor_under(smooth_glass), through_two_faces, 3e-4F));
  EXPECT_TRUE(near(floor_under(thin_glass), cosine * (1 - reflected) * Rgb{1, 0.5F, 1}, 3e-4F));
}

TEST_P(EveryBackend, ALampsLightGoesStraightThroughABall) {
  constexpr std::string_view bulb =
      R"({"type": "point", "position": [0, 10, 0], "intensity": 314159.3})";
  EXPECT_TRUE(near(mean_of(render(from_below_the_pane(ball_of(plain_glass, 3), bulb))),
                   Rgb::all(0.96F / 1.04F), 1e-3F));
  EXPECT_TRUE(near(mean_of(render(from_below_the_pane(ball_of(green_glass, 3, 2), bulb))),
                   {0.0625F, 1, 0.25F}, 1e-3F));
  // Glass beyond the lamp does not count, and anything else before it does.
  EXPECT_TRUE(is_uniform(render(from_below_the_pane(ball_of(plain_glass, 12), bulb)), 1, 1e-3F));
  const std::string hidden = ball_of(plain_glass, 3) + "," + ball_of(glowing("0"), 6);
  EXPECT_TRUE(is_uniform(render(from_below_the_pane(hidden, bulb)), 0));
}

TEST_P(EveryBackend, ASmallFarLightIsSampledThroughAPane) {
  const std::string objects = pane_of(plain_glass) + "," + ball_of(glowing("1e9"), 1000, 1);
  EXPECT_TRUE(is_uniform(render(from_below_the_pane(objects, "", 4)), square(0.96F), 2e-3F));
}

TEST_P(EveryBackend, APaneDoesNotShiftShadowRaysOffATinyLight) {
  const std::string light =
      fmt::format(R"({{"type": "sphere", "center": [3, 3, 0], "radius": 1e-3, "material": {}}})",
                  glowing("1.8e10"));
  // Fresnel's equations reflect 5.02% at 45 degrees.
  EXPECT_TRUE(
      is_uniform(render(from_below_the_pane(pane_of(plain_glass, 0.012) + "," + light, "", 4)),
                 std::sqrt(0.5F) * square(0.9498F), 3e-3F));
}

TEST_P(EveryBackend, SamplingLightsThroughGlassAddsNoBias) {
  // The slab is thick enough to shift rays off the light and around the ball.
  const std::string others = fmt::format(
      R"({{"type": "quad", "corner": [1, 4, -2], "u": [4, 0, 0], "v": [0, 0, 4], "material": {}}},
         {{"type": "sphere", "center": [2, 3, 0], "radius": 0.5}}, {{"type": "sphere", "center": [-4, 4, 0], "radius": 1.5, "material": {}}})",
      glowing("6"), glowing("6"));
  for (const std::string_view glass : {plain_glass, smooth_glass, thin_glass}) {
    SceneDescription scene = from_below_the_pane(pane_of(glass, 1.2) + "," + others, "", 4096);
    scene.materials.front() = Lambertian{{Rgb::all(0.8F)}};  // Roulette would end nearly all paths.
    const Rgb sampled = mean_of(render(scene));
    scene.samples_lights = false;
    const Rgb found = mean_of(render(scene));
    EXPECT_GT(found.x, 0.4);
    EXPECT_TRUE(near(sampled, found, 0.015F * found.x)) << glass;
  }
}

TEST_P(EveryBackend, RadianceFallsAsItLeavesGlass) {
  for (const std::string_view glass : {plain_glass, smooth_glass}) {
    EXPECT_TRUE(
        is_uniform(render(down_the_axis(ball_of(glass) + "," + ball_of(glowing("1"), 0, 0.5))),
                   0.96F / 2.25F, 1e-3F));
  }
}

TEST_P(EveryBackend, OverlappingShapesOfOneGlassAreOneBody) {
  const auto through = [](const std::string& objects) {
    return mean_of(render(down_the_axis(objects + "," + glowing_below()))).x;
  };
  for (const std::string_view glass : {plain_glass, smooth_glass}) {
    EXPECT_NEAR(through(ball_of(glass) + "," + ball_of(glass, -0.5) + "," + ball_of(glass, -1.2)),
                0.96 / 1.04, 2e-3);
    // A pile of n faces passes (1 - R) / (1 + (n - 1) R).
    EXPECT_NEAR(through(ball_of(glass) + "," + ball_of(glass, -3)), 0.96 / 1.12, 5e-3);
    EXPECT_NEAR(through(ball_of(glass) + "," + ball_of(glass, 0, -0.5)), 0.96 / 1.12, 5e-3);
  }
  EXPECT_NEAR(through(ball_of(plain_glass) + "," +
                      ball_of(R"({"type": "dielectric", "ior": 0.6666667})", 0, 0.5)),
              0.96 / 1.12, 5e-3);
}

TEST_P(EveryBackend, AnOpenSheetHidesNoGlassBehindIt) {
  const std::string sheet = fmt::format(
      R"({{"type": "quad", "corner": [-1, 3, -1], "u": [0, 0, 2], "v": [2, 0, 0], "material": {}}})",
      plain_glass);
  EXPECT_NEAR(
      mean_of(render(down_the_axis(sheet + "," + ball_of(plain_glass) + "," + glowing_below()))).x,
      0.96 / 1.08 / 2.25, 3e-3);
}

TEST_P(EveryBackend, GlassAbsorbsAlongTheWayInside) {
  const auto seen = [](const std::string& objects) {
    return mean_of(render(down_the_axis(objects, 1)));
  };
  EXPECT_TRUE(near(seen(ball_of(green_glass) + "," + glowing_below()), {0.25F, 1, 0.5F}, 1e-4F));
  EXPECT_TRUE(near(seen(ball_of(green_glass, 0, 3) + "," + ball_of(glowing("1"))), {0.25F, 1, 0.5F},
                   1e-4F));
  EXPECT_TRUE(near(
      seen(ball_of(green_glass, 0.5, 1.5) + "," + ball_of(green_glass, -1) + "," + glowing_below()),
      {0.0625F, 1, 0.25F}, 1e-4F));
}

TEST_P(EveryBackend, ThinGlassIsTheSameFromBothSides) {
  for (const std::string_view edges :
       {R"("u": [2, 2, 0], "v": [0, 0, 2])", R"("u": [0, 0, 2], "v": [2, 2, 0])"}) {
    const std::string sheet = fmt::format(
        R"({{"type": "quad", "corner": [-1, -1, -1], {}, "material": {}}})", edges, thin_glass);
    // Fresnel's equations reflect 5.02% at 45 degrees.
    EXPECT_TRUE(near(mean_of(render(down_the_axis(sheet + "," + ball_of(glowing("1"), -9, 0.1)))),
                     0.9498F * Rgb{1, 0.5F, 1}, 2e-3F));
  }
}

TEST_P(EveryBackend, RoughMetalAndGlassVanishInAWhiteFurnace) {
  for (const std::string_view kind :
       {R"("metallic": 1)", R"("transmission": 1)", R"("transmission": 1, "thin_walled": true)"}) {
    for (const double roughness : {0.1, 0.4, 0.7, 1.0}) {
      const std::string ball = ball_of(fmt::format(
          R"({{"type": "principled", "base_color": 1, "roughness": {}, {}}})", roughness, kind));
      const MapView view{.pixels = 6, .side = 2.2, .spp = 1024, .max_depth = 2000, .background = 1};
      EXPECT_TRUE(is_uniform(render(view.of(fmt::format(R"("objects": [{}])", ball))), 1, 0.02F))
          << kind << ", " << roughness;
    }
  }
}

}  // namespace
}  // namespace raykiln::test
