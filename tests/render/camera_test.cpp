#include "tests/support/every_backend.h"

namespace raykiln::test {
namespace {

/// A glowing ball in the dark.
std::string lamp_scene(std::string_view image, std::string_view camera, std::string_view center,
                       double radius) {
  return fmt::format(
      R"({{"image": {{{}}}, "camera": {{{}}}, "background": {{"type": "constant", "color": 0}},
    "objects": [{{"type": "sphere", "center": {}, "radius": {}, "material": {{"type": "emissive", "radiance": 1}}}}]}})",
      image, camera, center, radius);
}

auto lit_only_at(uint32_t lit_x, uint32_t lit_y) {
  return [=](uint32_t x, uint32_t y) { return Rgb::all(x == lit_x && y == lit_y ? 1 : 0); };
}

TEST_P(EveryBackend, ASphereBehindTheCameraIsNotSeen) {
  EXPECT_TRUE(is_uniform(
      render(lamp_scene(R"("width": 16, "height": 16, "spp": 4)",
                        R"("from": [0, 0, 0], "at": [0, 0, -1], "vfov": 170)", "[0, 0, 2]", 1)),
      0));
}

TEST_P(EveryBackend, SampleAtCountsFromThePixelsLowerLeft) {
  const Image image = render(lamp_scene(
      R"("width": 4, "height": 2, "spp": 3, "sample_at": [0.25, 0.75])",
      R"("from": [0, 0, 9], "at": [0, 0, 0], "projection": "orthographic", "view_height": 2)",
      "[1.25, 0.75, 0]", 0.01));
  EXPECT_TRUE(matches(image, lit_only_at(3, 0), 0));
}

TEST_P(EveryBackend, TheBoxFilterCoversExactlyOnePixel) {
  const Image image = render(lamp_scene(
      R"("width": 3, "height": 3, "spp": 4096)",
      R"("from": [0, 0, 9], "at": [0, 0, 0], "projection": "orthographic", "view_height": 3)",
      "[-1, -1, 0]", 0.5));
  EXPECT_TRUE(matches(
      image, [](uint32_t x, uint32_t y) { return pi / 4 * lit_only_at(0, 2)(x, y); }, 4e-3F));
}

TEST_P(EveryBackend, LookingStraightDownNeedsNoUp) {
  const Image image =
      render(lamp_scene(R"("width": 3, "height": 3, "spp": 1, "sample_at": [0.5, 0.5])",
                        R"("from": [0, 1.5, 0], "at": [0, 0, 0], "vfov": 90)", "[1, 0, -1]", 0.1));
  EXPECT_TRUE(matches(image, lit_only_at(2, 0), 0));
}

TEST_P(EveryBackend, UpTurnsTheImage) {
  const Image image = render(lamp_scene(
      R"("width": 3, "height": 3, "spp": 1, "sample_at": [0.5, 0.5])",
      R"("from": [0, 0, 1.5], "at": [0, 0, 0], "up": [7, 0, 3], "vfov": 90)", "[1, 0, 0]", 0.1));
  EXPECT_TRUE(matches(image, lit_only_at(1, 0), 0));
}

TEST_P(EveryBackend, AThinLensBlursOnlyWhatIsOutOfFocus) {
  const auto center_pixel = [](std::string_view focus) {
    return render(
        lamp_scene(R"("width": 1, "height": 1, "spp": 4096, "sample_at": [0.5, 0.5])",
                   fmt::format(R"("from": [0, 0, 100], "at": [0, 0, 0], "aperture": 4 {})", focus),
                   "[0, 0, 0]", 0.5));
  };
  EXPECT_TRUE(is_uniform(center_pixel(""), 1));
  // Halfway to the focus the beam's radius is 1, and the ball stops a quarter of it.
  EXPECT_TRUE(is_uniform(center_pixel(R"(, "focus_distance": 200)"), 0.25F, 4e-3F));
}

TEST_P(EveryBackend, WithNoPositionTheViewFramesTheObjects) {
  for (const std::string_view size :
       {R"("width": 60, "height": 20)", R"("width": 20, "height": 60)"}) {
    for (const std::string_view camera : {"", R"("projection": "orthographic")"}) {
      const Image image = render(lamp_scene(size, camera, "[500, -20, 3]", 7));
      const auto [width, height] = image.size;
      EXPECT_EQ(image.at(width / 2 - 3, height / 2 + 3).x, 1);
      EXPECT_EQ(image.at(0, height / 2).x + image.at(width / 2, 0).x, 0);
    }
  }
}

}  // namespace
}  // namespace raykiln::test
