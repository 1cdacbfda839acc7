#include "tests/support/every_backend.h"

namespace raykiln::test {
namespace {

/// The camera sees 4x1 units, a pixel to each. A quad at a distance of 3 covers the first pixel and
/// a quarter of the second, and a mirror fills the last.
SceneDescription quarter_covered(std::string_view material, std::string_view integrator = "path") {
  return parse_scene(
      fmt::format(R"({{"image": {{"width": 4, "height": 1, "spp": 64}}, "integrator": "{}",
    "camera": {{"from": [2, 0, 3], "at": [2, 0, 0], "projection": "orthographic", "view_height": 1}},
    "background": {{"type": "constant", "color": [1, 1, 1]}},
    "objects": [
      {{"type": "quad", "corner": [-1, -1, 0], "u": [2.25, 0, 0], "v": [0, 2, 0], "material": {}}},
      {{"type": "quad", "corner": [3, -1, 0], "u": [2, 0, 0], "v": [0, 2, 0],
        "material": {{"type": "metal", "albedo": [0.5, 0.5, 0.5]}}}}]}})",
                  integrator, material),
      "test.json");
}

constexpr std::string_view red_matte = R"({"type": "lambertian", "albedo": [0.8, 0.2, 0.4]})";

template <class Channel>
std::vector<Channel> channels_of(const Backends& backends, const SceneDescription& scene,
                                 const FilmFormat& format) {
  std::vector<Channel> channels(scene.image.size.area() * format.type.layers.channels());
  WorkerPool pool(backends);
  Report report;
  Render(pool, whole_image(scene, format).whole(), Destination::in_memory(channels.data()), {})
      .run(report);
  EXPECT_EQ(report.paths, scene.image.size.area() * scene.image.spp);
  EXPECT_LE(report.rays, 3 * report.paths) << "all layers share one pass";
  return channels;
}

TEST_P(EveryBackend, FloatLayersDescribeTheFirstSurface) {
  SceneDescription scene = quarter_covered(red_matte);
  scene.hides_background = true;
  // With three slots, each pixel's sums are stored and loaded on the way.
  EXPECT_THAT(
      channels_of<float>(backends_for(scene, {.launch_slots = 3}), scene,
                         {{true, {true, true, true, true}}}),
      testing::Pointwise(
          testing::FloatNear(1e-5F),
          std::vector<float>{0.8F, 0.2F,  0.4F, 1,     0.8F, 0.2F,  0.4F, 0, 0, 1,     3,  //
                             0.2F, 0.05F, 0.1F, 0.25F, 0.2F, 0.05F, 0.1F, 0, 0, 0.25F, 3,  //
                             0,    0,     0,    0,     0,    0,     0,    0, 0, 0,     0,  //
                             0.5F, 0.5F,  0.5F, 1,     0.5F, 0.5F,  0.5F, 0, 0, 1,     3}));
}

TEST_P(EveryBackend, BytesHaveStraightAlphaAndNoFringeOfSky) {
  for (const auto& [material, integrator] :
       {std::pair{red_matte, "path"},
        std::pair{std::string_view(R"({"type": "emissive", "radiance": [0.8, 0.2, 0.4]})"),
                  "whitted"}}) {
    SceneDescription scene = quarter_covered(material, integrator);
    scene.hides_background = true;
    EXPECT_THAT(
        channels_of<uint8_t>(backends_for(scene), scene,
                             {{false, {.alpha = true}}, {Transfer::linear}}),
        testing::ElementsAre(204, 51, 102, 255, 204, 51, 102, 64, 0, 0, 0, 0, 128, 128, 128, 255));
  }
}

TEST_P(EveryBackend, GuidesLookBeyondMirrorsAndGlass) {
  // The left pixel sees a red wall through a pane, and the right one a green floor in a grey
  // mirror.
  const SceneDescription scene = parse_scene(R"({"image": {"width": 2, "height": 1, "spp": 64},
    "camera": {"from": [0, 0, 3], "at": [0, 0, 0], "projection": "orthographic", "view_height": 1},
    "background": {"type": "constant", "color": 0},
    "objects": [
      {"type": "box", "min": [-2, -1, 0], "max": [0, 1, 0.1], "material": {"type": "dielectric"}},
      {"type": "plane", "point": [0, 0, -2], "normal": [0, 0, 1], "material": {"type": "lambertian", "albedo": [1, 0, 0]}},
      {"type": "quad", "corner": [0, -1, -1], "u": [2, 0, 0], "v": [0, 2, 2], "material": {"type": "metal", "albedo": 0.5}},
      {"type": "plane", "point": [0, -5, 0], "normal": [0, 1, 0], "material": {"type": "lambertian", "albedo": [0, 1, 0]}}]})",
                                             "test.json");
  const Job job = whole_image(scene, {.keeps_samples = true});
  Film film(job.window);
  film.keep_and_rewind();
  render_image(backends_for(scene), job, {}, &film);
  const PixelType type{true, {}, true};
  std::string pixels;
  for (const FilmSpan& span : film.spans()) pixels += job.format.develop(span, type).bytes();
  const Guides left = DevelopedPixel::load(pixels.data(), type).guides;
  const Guides right = DevelopedPixel::load(&pixels[type.bytes()], type).guides;
  EXPECT_TRUE(near(left.albedo.unpack(), {1, 0, 0}, 0.003F));
  EXPECT_TRUE(near(left.unpacked_normal(), {0, 0, 1}, 0.003F));
  EXPECT_TRUE(near(right.albedo.unpack(), {0, 0.5F, 0}, 0.003F));
  EXPECT_TRUE(near(right.unpacked_normal(), {0, 1, 0}, 0.003F));
}

TEST_P(EveryBackend, OtherLayersLeaveTheColoursAlone) {
  const SceneDescription scene = quarter_covered(red_matte);
  const auto layered = channels_of<float>(backends_for(scene), scene, {{true, {.depth = true}}});
  const auto color = [&](size_t x, size_t) {
    return Rgb{layered[4 * x], layered[4 * x + 1], layered[4 * x + 2]};
  };
  EXPECT_TRUE(matches(render(scene), color, 0));
}

}  // namespace
}  // namespace raykiln::test
