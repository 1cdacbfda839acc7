#include "tests/support/every_backend.h"
#include "tests/support/files.h"
#include "tests/support/image_files.h"

namespace raykiln::test {
namespace {

/// One pixel's worth of view from the origin, under a map whose texels are `grey(x, y)`.
template <class Grey>
SceneDescription under_map(Size size, Grey grey, Vec3d towards, std::string_view more_keys = "") {
  const TemporaryFolder folder;
  std::vector<Rgb> texels(size.area());
  for (uint32_t i = 0; i < texels.size(); ++i)
    texels[i] = Rgb::all(static_cast<float>(grey(i % size.width, i / size.width)));
  write_image(folder / "sky.pfm", {size, texels});
  SceneDescription scene = parse_scene(
      fmt::format(R"({{"image": {{"width": 1, "height": 1, "spp": 1, "sample_at": [0.5, 0.5]}},
    "background": {{"type": "image", "file": "sky.pfm" {}}}}})",
                  more_keys),
      folder / "scene.json");
  scene.view = {.from = Vec3d{}, .at = towards};
  return scene;
}

/// Puts a matte floor below the view.
SceneDescription over_floor(SceneDescription scene, uint32_t spp) {
  scene.image.spp = spp;
  scene.add(Plane{{0, -1, 0}, {0, 1, 0}, {1, 0, 0}, {0, 0, 1}}, scene.default_material());
  return scene;
}

constexpr Vec3d straight_down{0, -1, 0};

TEST_P(EveryBackend, AMapsCentreIsMinusZAndItsSeamHasNoStep) {
  const auto seen = [](Vec3d towards, std::string_view keys = "") {
    return render(under_map({4, 1}, [](uint32_t x, uint32_t) { return 1 << x; }, towards, keys));
  };
  EXPECT_TRUE(is_uniform(seen({0, 0, -1}), 3, 1e-5F));
  EXPECT_TRUE(is_uniform(seen({1, 0, 0}), 6, 1e-5F));
  EXPECT_TRUE(is_uniform(seen({1e-6, 0, 1}), 4.5F, 1e-4F));
  EXPECT_TRUE(is_uniform(seen({-1e-6, 0, 1}), 4.5F, 1e-4F));
  // A quarter turn about y brings what was at +x to -z.
  EXPECT_TRUE(is_uniform(seen({0, 0, -1}, R"(, "rotate": 90, "scale": 0.5)"), 3, 1e-5F));
}

TEST_P(EveryBackend, AMapLitOnlyInItsTopRowIsBlackStraightDown) {
  const auto top_row = [](uint32_t, uint32_t y) { return y == 0 ? 1 : 0; };
  EXPECT_TRUE(is_uniform(render(under_map({8, 4}, top_row, straight_down)), 0));
  EXPECT_TRUE(is_uniform(render(under_map({8, 4}, top_row, -straight_down)), 1));
}

TEST_P(EveryBackend, AOneTexelMapIsAFurnaceAndABlackOneIsDark) {
  EXPECT_TRUE(
      is_uniform(render(over_floor(under_map(
                                       {1, 1}, [](uint32_t, uint32_t) { return 1; }, straight_down),
                                   4)),
                 0.5F));
  EXPECT_TRUE(
      is_uniform(render(over_floor(under_map(
                                       {8, 4}, [](uint32_t, uint32_t) { return 0; }, straight_down),
                                   4)),
                 0));
}

TEST_P(EveryBackend, ASunOfOneTexelConvergesInFewSamples) {
  const auto sun = [](uint32_t x, uint32_t y) { return x == 100 && y == 40 ? 1e4 : 0.1; };
  const double polar = std::numbers::pi * 40.5 / 128;
  const double irradiance =
      1e4 * square(std::numbers::pi / 128) * std::sin(polar) * std::cos(polar);
  const auto expected = static_cast<float>(0.5 * (0.1 + irradiance / std::numbers::pi));
  EXPECT_TRUE(is_uniform(
      render(over_floor(under_map({256, 128}, sun, straight_down, R"(, "rotate": 33)"), 256)),
      expected, 0.015F * expected));
}

}  // namespace
}  // namespace raykiln::test
