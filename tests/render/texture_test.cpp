#include "host/image/image_file.h"
#include "physics/texture/noise.h"
#include "tests/support/chi_square.h"
#include "tests/support/every_backend.h"
#include "tests/support/files.h"
#include "tests/support/image_files.h"
#include "tests/support/scene_text.h"

namespace raykiln::test {
namespace {

std::string one_object(const MapView& view, std::string_view shape, std::string_view texture) {
  return view.of(fmt::format(R"("objects": [{{{}, "material": {}}}])", shape, glowing(texture)));
}

/// Fills a view of side 2, with u to the right and v upwards.
constexpr std::string_view canvas =
    R"("type": "quad", "corner": [-1, 0, 1], "u": [2, 0, 0], "v": [0, 0, -2])";

int cell_sum(Vec3d p, double size) {
  return static_cast<int>(std::floor(p.x / size) + std::floor(p.z / size));
}

TEST_P(EveryBackend, CheckersOnACellWallAreClean) {
  struct Wall {
    std::string_view shape;
    int layer;
  };
  const MapView view{.pixels = 40, .side = 2};
  for (
      const Wall wall : {
          Wall{R"("type": "plane", "point": [0, 0, 0], "normal": [0, 1, 0])", 0},
          Wall{R"("type": "plane", "point": [7, 0.3, 9], "normal": [0, -1, 0])", 3},
          Wall{
              R"("type": "plane", "point": [0, 0, -0.7], "normal": [0, 0, 1], "transform": [{"rotate": {"axis": [1, 0, 0], "degrees": -90}}])",
              -7},
          Wall{canvas, 0},
          Wall{R"("type": "box", "min": [-5, -3.3, -5], "max": [5, 0, 5])", 0},
          Wall{R"("type": "sphere", "center": [0, -1000, 0], "radius": 1000)", -1},
      }) {
    const auto expected = [&](uint32_t x, uint32_t y) {
      return Rgb::all((cell_sum(view.under(x, y), 0.1) + wall.layer) % 2 == 0 ? 1 : 0);
    };
    const std::string_view checker = R"({"type": "checker", "size": 0.1, "even": 1, "odd": 0})";
    EXPECT_TRUE(matches(render(one_object(view, wall.shape, checker)), expected, 0)) << wall.shape;
    // A glowing box is six quads. A matte one stays whole, and in a furnace shows its albedo.
    const MapView furnace{.pixels = 40, .side = 2, .background = 1};
    EXPECT_TRUE(
        matches(render(furnace.of(fmt::format(
                    R"("objects": [{{{}, "material": {{"type": "lambertian", "albedo": {}}}}}])",
                    wall.shape, checker))),
                expected, 0))
        << wall.shape;
  }
}

TEST_P(EveryBackend, CheckersNest) {
  const MapView view;
  const auto expected = [&](uint32_t x, uint32_t y) {
    const Vec3d p = view.under(x, y);
    if (cell_sum(p, 1) % 2 == 0) return Vec3d{(p.x + 1) / 2, (1 - p.z) / 2, 0.5}.as<float>();
    return Rgb::all(cell_sum(p, 0.25) % 2 == 0 ? 2 : 3);
  };
  EXPECT_TRUE(matches(
      render(one_object(view, canvas, R"({"type": "checker", "even": {"type": "uv", "blue": 0.5},
    "odd": {"type": "checker", "size": 0.25, "even": 2, "odd": 3}})")),
      expected, 1e-5F));
}

TEST_P(EveryBackend, TheUvSceneIsTheBooksFirstImage) {
  const auto expected = [](uint32_t x, uint32_t y) {
    return Vec3d{x / 200.0, (99 - y) / 100.0, 0.2}.as<float>();
  };
  EXPECT_TRUE(matches(render(read_scene(scenes_folder() / "uv.json")), expected, 1e-5F));
}

TEST_P(EveryBackend, AnEightBitRampComesOutAsTheSameBytes) {
  const TemporaryFolder folder;
  std::string bytes;
  for (int i = 0; i < 256; ++i)
    bytes += {static_cast<char>(i), static_cast<char>(i), static_cast<char>(255 - i)};
  folder.write("ramp.ppm", "P6 16 16 255\n" + bytes);
  write_image(folder / "a ramp.png", read_image(folder / "ramp.ppm"));
  for (const std::string_view filter : {"bilinear", "nearest"}) {
    const auto rendered = [&](std::string_view colorspace) {
      const std::string texture = fmt::format(
          R"({{"type": "image", "file": "a ramp.png", "filter": "{}" {}}})", filter, colorspace);
      return render(parse_scene(one_object({.pixels = 16}, canvas, texture), folder / "scene.json"))
          .pixels;
    };
    EXPECT_EQ(to_bytes(rendered(""), {Transfer::srgb}), bytes);
    EXPECT_EQ(to_bytes(rendered(R"(, "colorspace": "linear")"), {Transfer::linear}), bytes);
  }
}

TEST_P(EveryBackend, FloatImagesBlendLinearlyAndRepeat) {
  const TemporaryFolder folder;
  write_image(folder / "two.pfm", {{2, 1}, {Rgb::all(0), Rgb::all(8)}});
  const Image image = render(
      parse_scene(one_object({.pixels = 4}, canvas, R"({"type": "image", "file": "two.pfm"})"),
                  folder / "scene.json"));
  EXPECT_TRUE(matches(image, [](uint32_t x, uint32_t) { return Rgb::all(x < 2 ? 2 : 6); }, 1e-4F));
}

TEST_P(EveryBackend, NoiseStylesFollowTheirFormulas) {
  const MapView view;
  const auto sum_of_octaves = [](Vec3 p) {
    float sum = 0;
    for (const float frequency : {1.0F, 2.0F, 4.0F, 8.0F, 16.0F, 32.0F, 64.0F})
      sum += perlin(frequency * p) / frequency;
    return std::abs(sum);
  };
  const auto follows = [&](std::string_view style, auto grey) {
    const std::string texture =
        fmt::format(R"({{"type": "noise", "scale": 3, "style": "{}", "color": [1, 2, 0]}})", style);
    return matches(
        render(one_object(view, canvas, texture)),
        [&](uint32_t x, uint32_t y) { return Rgb{1, 2, 0} * grey(view.under(x, y).as<float>()); },
        2e-3F);  // What glows is lifted by 1e-4 under so distant a camera.
  };
  EXPECT_TRUE(follows("smooth", [](Vec3 p) { return (1 + perlin(3 * p)) / 2; }));
  EXPECT_TRUE(follows("turbulence", [&](Vec3 p) { return sum_of_octaves(3 * p); }));
  EXPECT_TRUE(follows(
      "marble", [&](Vec3 p) { return (1 + std::sin(3 * p.z + 10 * sum_of_octaves(p))) / 2; }));
}

TEST(Perlin, HasUnitSlopeAndNoValueOnTheLattice) {
  for (const Vec3 corner : {Vec3{0, 0, 0}, Vec3{-3, 7, -1}}) {
    constexpr float step = 1.0F / 1024;
    const auto slope = [&](Vec3 axis) {
      return (perlin(corner + step * axis) - perlin(corner - step * axis)) / (2 * step);
    };
    EXPECT_EQ(perlin(corner), 0);
    EXPECT_NEAR(length(Vec3{slope({1, 0, 0}), slope({0, 1, 0}), slope({0, 0, 1})}), 1, 0.02);
  }
  EXPECT_EQ(perlin(Vec3::all(-1e30F)), 0);
}

TEST(Perlin, IsContinuousWithTheMomentsOfIndependentGradients) {
  Uniform uniform;
  constexpr int samples = 100'000;
  double sum = 0;
  double squares = 0;
  for (int i = 0; i < samples; ++i) {
    const Vec3 p = uniform.point(100);
    ASSERT_NEAR(perlin(p), perlin(p + 0.01F * uniform.direction()), 0.03);
    sum += perlin(p);
    squares += square(perlin(p));
  }
  // With w the fade, the variance is (2∫w²t²)·(2∫w²)², where ∫w² = 13/35 and ∫w²t² = 19/630.
  EXPECT_NEAR(sum / samples, 0, 0.003);
  EXPECT_NEAR(squares / samples, 2 * 19.0 / 630 * square(26.0 / 35), 0.001);
}

}  // namespace
}  // namespace raykiln::test
