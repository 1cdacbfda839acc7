#include "tests/support/every_backend.h"
#include "tests/support/scene_text.h"

namespace raykiln::test {
namespace {

std::string whitted(const MapView& view, std::string_view objects, std::string_view lights = "") {
  return view.of(
      fmt::format(R"("integrator": "whitted", "objects": [{}], "lights": [{}])", objects, lights));
}

std::string unit_ball(std::string_view material, double radius = 1) {
  return fmt::format(R"({{"type": "sphere", "center": [0, 0, 0], "radius": {}, "material": {}}})",
                     radius, material);
}

TEST_P(EveryBackend, PhongSumsItsTermsOverTheLights) {
  const MapView view{.background = 0.5};
  const Image image = render(whitted(
      view,
      floor_of(
          R"({"type": "phong", "ambient": [1, 0, 0], "diffuse": [0, 0.5, 0], "specular": [0, 0, 0.8], "shininess": 5, "reflectivity": 0.25})"),
      R"({"type": "point", "position": [0.3, 1, 0], "intensity": 3, "ambient": 0.1, "specular": 2},
         {"type": "directional", "direction": [3, -4, 0], "intensity": 1.5, "ambient": 0.2},
         {"type": "spot", "position": [0, 2, 0], "direction": [0, -1, 0], "intensity": 4, "inner_angle": 15, "outer_angle": 15},
         {"type": "point", "position": [0, -1, 0], "intensity": 9})"));
  // Seen from straight above, R·V equals N·L.
  const auto expected = [&](uint32_t x, uint32_t y) {
    Vec3d color = Vec3d{0.3, 0, 0} + Vec3d::all(0.25 * 0.5);
    const auto add = [&](double cosine, double e, double es) {
      color += {0, e * 0.5 * cosine, es * 0.8 * std::pow(cosine, 5)};
    };
    const double to_bulb = length(Vec3d{0.3, 1, 0} - view.under(x, y));
    add(1 / to_bulb, 3 / square(to_bulb), 2 / square(to_bulb));
    add(0.8, 1.5, 1.5);
    const double to_spot = length(Vec3d{0, 2, 0} - view.under(x, y));
    if (2 / to_spot > std::cos(std::numbers::pi / 12))
      add(2 / to_spot, 4 / square(to_spot), 4 / square(to_spot));
    return color.as<float>();
  };
  EXPECT_TRUE(matches(image, expected, 1e-5F));
}

TEST_P(EveryBackend, WhittedShadowsAreHardAndKeepTheAmbientPart) {
  const MapView view;
  const Image image = render(whitted(
      view,
      floor_of(R"({"type": "phong", "ambient": 1, "diffuse": 1})") +
          R"(, {"type": "quad", "corner": [-9, 4, -9], "u": [6, 0, 0], "v": [0, 0, 18], "material": {"type": "dielectric"}})",
      R"({"type": "directional", "direction": [3, -4, 0], "intensity": 1, "ambient": 0.1})"));
  EXPECT_TRUE(matches(
      image, [&](uint32_t x, uint32_t y) { return Rgb::all(view.under(x, y).x < 0 ? 0.1F : 0.9F); },
      1e-6F));
}

TEST_P(EveryBackend, WithNoLightsWhittedShinesAlongTheView) {
  const MapView view{.side = 1.4};
  const auto expected = [&](uint32_t x, uint32_t y) {
    return Rgb::all(static_cast<float>(0.5 * std::sqrt(1 - square(length(view.under(x, y))))));
  };
  EXPECT_TRUE(matches(render(whitted(view, unit_ball(R"({"type": "lambertian", "albedo": 0.5})"))),
                      expected, 1e-5F));
}

TEST_P(EveryBackend, WhittedRaysHitFromInside) {
  const Image image =
      render(whitted({.pixels = 1}, unit_ball(R"({"type": "phong", "diffuse": 0.5})", 100),
                     R"({"type": "point", "position": [0, 0, 0], "intensity": 1e4})"));
  EXPECT_TRUE(is_uniform(image, 0.5F, 1e-5F));
}

TEST_P(EveryBackend, WhittedDepthCountsMirroredRays) {
  for (const uint32_t depth : {1, 2, 5, 50}) {
    const Image image = render(
        whitted({.pixels = 1, .max_depth = depth},
                unit_ball(R"({"type": "phong", "ambient": 1, "reflectivity": 0.5})", 100),
                R"({"type": "point", "position": [0, 0, 0], "intensity": 0, "ambient": 1})"));
    // Rays lighter than 1/4096 are dropped, which leaves thirteen.
    EXPECT_TRUE(is_uniform(image, 2 - std::exp2(1 - static_cast<float>(std::min(depth, 13U)))))
        << depth;
  }
}

TEST_P(EveryBackend, WhittedGlassTakesBothBranchesWithoutNoise) {
  const std::string slab =
      R"({"type": "box", "min": [-5, 1, -5], "max": [5, 2, 5], "material": {"type": "dielectric"}}, )";
  EXPECT_TRUE(is_uniform(render(whitted({}, slab + floor_of(glowing("1")))), 0.96F / 1.04F, 1e-4F));
  EXPECT_TRUE(
      is_uniform(render(whitted({.background = 1},
                                floor_of(R"({"type": "metal", "albedo": 0.7, "fuzz": 1})"))),
                 0.7F));
}

TEST_P(EveryBackend, WhittedsStackHoldsInNestedGlass) {
  std::string shells = unit_ball(R"({"type": "dielectric", "ior": 6})");
  for (int i = 2; i < 30; ++i) shells += "," + unit_ball(R"({"type": "dielectric", "ior": 6})", i);
  // Each surface splits the weight almost evenly, which makes the deepest tree. What is dropped
  // only darkens it.
  const float seen =
      render(whitted({.pixels = 1, .max_depth = 10'000, .background = 1}, shells)).at(0, 0).x;
  EXPECT_GT(seen, 0.75F);
  EXPECT_LE(seen, 1);
}

}  // namespace
}  // namespace raykiln::test
