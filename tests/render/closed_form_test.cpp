// Scenes whose right pixels follow from a formula.

#include "tests/support/every_backend.h"
#include "tests/support/files.h"

namespace raykiln::test {
namespace {

/// The ray of the book's first camera through a 200x100 image's pixel.
Vec3d book_direction(uint32_t x, uint32_t y) {
  return normalize(Vec3d{-2 + 4 * x / 200.0, -1 + 2 * (99 - y) / 100.0, -1});
}

Rgb sky(double height) {
  const double t = (height + 1) / 2;
  return ((1 - t) * Vec3d{1, 1, 1} + t * Vec3d{0.5, 0.7, 1}).as<float>();
}

/// A unit sphere at the origin that fills a small orthographic view from +z.
std::string ball_filling_view(std::string_view material, std::string_view more = "") {
  return fmt::format(
      R"({{"image": {{"width": 8, "height": 8, "spp": 4096, "sample_at": [0.5, 0.5] {}}},
    "camera": {{"from": [0, 0, 5], "at": [0, 0, 0], "projection": "orthographic", "view_height": 1.4}},
    "objects": [{{"type": "sphere", "center": [0, 0, 0], "radius": 1, "material": {}}}]}})",
      more, material);
}

Vec3d normal_under(uint32_t x, uint32_t y) {
  const double across = (x - 3.5) * 1.4 / 8;
  const double up = (3.5 - y) * 1.4 / 8;
  return {across, up, std::sqrt(1 - square(across) - square(up))};
}

TEST_P(EveryBackend, SkyIsTheBooksGradient) {
  EXPECT_TRUE(matches(
      render(read_scene(scenes_folder() / "sky.json")),
      [](uint32_t x, uint32_t y) { return sky(book_direction(x, y).y); }, 1e-6F));
}

TEST_P(EveryBackend, RedSphereCoversThirtyDegrees) {
  const auto expected = [](uint32_t x, uint32_t y) {
    const Vec3d direction = book_direction(x, y);
    return square(direction.z) > 0.75 ? Rgb{1, 0, 0} : sky(direction.y);
  };
  EXPECT_TRUE(matches(render(read_scene(scenes_folder() / "red_sphere.json")), expected, 1e-6F));
}

TEST_P(EveryBackend, ADiffuseBallAveragesTheSkyByCosine) {
  // The cosine-weighted mean direction is two thirds of the normal.
  const auto expected = [](uint32_t x, uint32_t y) {
    return 0.8F * sky(2 * normal_under(x, y).y / 3);
  };
  EXPECT_TRUE(matches(render(ball_filling_view(R"({"type": "lambertian", "albedo": 0.8})")),
                      expected, 2e-4F));
}

TEST_P(EveryBackend, AMirrorBallReflectsTheSky) {
  const auto expected = [](uint32_t x, uint32_t y) {
    return Rgb{1, 0.5F, 0.25F} * sky(2 * normal_under(x, y).z * normal_under(x, y).y);
  };
  EXPECT_TRUE(matches(render(ball_filling_view(R"({"type": "metal", "albedo": [1, 0.5, 0.25]})")),
                      expected, 1e-5F));
}

TEST_P(EveryBackend, RouletteKeepsADarkBallsMean) {
  const auto expected = [](uint32_t x, uint32_t y) {
    return 0.03F * sky(2 * normal_under(x, y).y / 3);
  };
  EXPECT_TRUE(matches(render(ball_filling_view(R"({"type": "lambertian", "albedo": 0.03})")),
                      expected, 5e-4F));
}

TEST_P(EveryBackend, DepthCountsSegments) {
  const std::string_view matte = R"({"type": "lambertian", "albedo": 0.8})";
  EXPECT_TRUE(is_uniform(render(ball_filling_view(matte, R"(, "max_depth": 1)")), 0));
  EXPECT_TRUE(same_pixels(render(ball_filling_view(matte, R"(, "max_depth": 2)")),
                          render(ball_filling_view(matte))));
  EXPECT_TRUE(is_uniform(
      render(ball_filling_view(R"({"type": "emissive", "radiance": 2})", R"(, "max_depth": 1)")),
      2));
}

TEST_P(EveryBackend, OneSidedEmittersShineAlongTheirNormal) {
  const auto seen_from_inside = [](int radius, bool two_sided) {
    return render(fmt::format(R"({{"image": {{"width": 4, "height": 4, "spp": 1}},
      "camera": {{"from": [0, 0, 0], "at": [0, 0, 1]}},
      "objects": [{{"type": "sphere", "center": [0, 0, 0], "radius": {},
                    "material": {{"type": "emissive", "radiance": 3, "two_sided": {}}}}}]}})",
                              radius, two_sided));
  };
  EXPECT_TRUE(is_uniform(seen_from_inside(2, true), 3));
  EXPECT_TRUE(is_uniform(seen_from_inside(2, false), 0));
  EXPECT_TRUE(is_uniform(seen_from_inside(-2, false), 3));
}

TEST_P(EveryBackend, ALampInsideADiffuseShellSumsItsBounces) {
  // The wall sees the lamp with form factor f = (r/R)², so L = a·f / (1 - a·(1 - f)).
  const Image image =
      render(R"({"image": {"width": 16, "height": 16, "spp": 1024, "max_depth": 200},
    "camera": {"from": [0, 0, 1.5], "at": [0, 0, 2]},
    "objects": [{"type": "sphere", "center": [0, 0, 0], "radius": 2, "material": {"type": "lambertian", "albedo": [0.3, 0.6, 0.8]}},
                {"type": "sphere", "center": [0, 0, 0], "radius": 1, "material": {"type": "emissive", "radiance": 1}}]})");
  const auto wall = [](float albedo) { return albedo / 4 / (1 - 0.75F * albedo); };
  EXPECT_TRUE(near(mean_of(image), {wall(0.3F), wall(0.6F), wall(0.8F)}, 1.5e-3F));
}

}  // namespace
}  // namespace raykiln::test
