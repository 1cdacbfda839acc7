#include "tests/support/every_backend.h"
#include "tests/support/scene_text.h"

namespace raykiln::test {
namespace {

/// A white floor under a small, round lamp that only scattering finds. A point right below gets the
/// lamp's radiance times the square of its radius over its height, and that share of paths meets
/// it.
SceneDescription floor_under_lamp(double share_of_paths, double brightness, uint32_t spp) {
  SceneDescription scene = parse_scene(
      MapView{.pixels = 64, .side = 0.01, .spp = spp, .max_depth = 2}.of(fmt::format(
          R"("objects": [{}, {{"type": "sphere", "center": [0, 1000, 0], "radius": {}, "material": {}}}])",
          floor_of(R"({"type": "lambertian", "albedo": 1})"), 1000 * std::sqrt(share_of_paths),
          glowing(fmt::to_string(brightness / share_of_paths)))),
      "test.json");
  scene.samples_lights = false;
  scene.image.display.transfer = Transfer::linear;
  return scene;
}

RenderedImage render_to_noise(const Backends& backends, const SceneDescription& scene,
                              double noise) {
  return render_image(backends,
                      whole_image(scene, {.display = scene.image.display, .is_adaptive = true}),
                      {.noise = noise});
}

struct Errors {
  double mean = 0, rms = 0;
};

Errors errors_of(const Image& image, double truth) {
  Errors errors;
  for (const Rgb pixel : image.pixels) {
    errors.mean += (pixel.x - truth) / static_cast<double>(image.pixels.size());
    errors.rms += square(pixel.x - truth) / static_cast<double>(image.pixels.size());
  }
  return {errors.mean, std::sqrt(errors.rms)};
}

TEST_P(EveryBackend, TheNoiseEndsUnderItsLevelAndNotFarUnder) {
  const SceneDescription scene = floor_under_lamp(0.05, 0.05, 4096);
  const Backends backends = backends_for(scene);
  for (const double noise : {0.03, 0.015}) {
    const Errors errors = errors_of(render_to_noise(backends, scene, noise).image, 0.05);
    EXPECT_LT(errors.rms, noise);
    EXPECT_GT(errors.rms, noise / 4);
  }
}

TEST_P(EveryBackend, TheLevelIsMetWhereMostCellsPilotsSeeNoBrightPath) {
  const SceneDescription scene = floor_under_lamp(0.004, 0.02, 4096);
  EXPECT_LT(errors_of(render_to_noise(backends_for(scene), scene, 0.03).image, 0.02).rms, 0.03);
}

// Many tiles' pilots meet no bright path. Stopping on the pixels' own samples would darken them.
TEST_P(EveryBackend, RareBrightPathsKeepTheirShareUnderAdaptiveSampling) {
  SceneDescription scene = floor_under_lamp(0.0004, 0.1, 64);
  scene.image.size = {192, 192};
  const Errors errors = errors_of(render_to_noise(backends_for(scene), scene, 0.01).image, 0.1);
  const double standard_error = errors.rms / 192;
  EXPECT_LT(standard_error, 0.01);
  EXPECT_NEAR(errors.mean, 0, 3.5 * standard_error);
}

TEST_P(EveryBackend, QuietPartsGetFewSamplesAndACropGetsTheSame) {
  const SceneDescription scene = parse_scene(R"({"image": {"width": 100, "height": 40, "spp": 200},
    "camera": {"from": [0, 0, 9], "at": [0, 0, 0]}, "objects": [{"type": "sphere", "center": [0, 0, 0], "radius": 1}]})",
                                             "test.json");
  const Backends backends = backends_for(scene);
  Job job = whole_image(scene, {.is_adaptive = true});
  const RenderedImage whole = render_image(backends, job, {.noise = 0.002});
  EXPECT_LT(whole.report.paths, job.window.area() * 50);

  Image part{{13, 9}, std::vector<Rgb>(size_t{13} * 9)};
  RenderJob cropped = job.whole();
  cropped.window = {43, 14, 13, 9};
  WorkerPool pool(backends);
  Report unused;
  Render(pool, cropped, Destination::in_memory(part.pixels.data()), {.noise = 0.002}).run(unused);
  EXPECT_TRUE(
      matches(part, [&](uint32_t x, uint32_t y) { return whole.image.at(43 + x, 14 + y); }, 0));
}

TEST(ProgressMeter, KnowsThatTheGroundCostsMoreThanTheSky) {
  ProgressMeter even;
  ProgressMeter informed(0, {1, 9});
  std::this_thread::sleep_for(std::chrono::milliseconds(1));
  // The ratio of these two is free of the clock.
  const auto paths_left = [](const Progress& progress) {
    return progress.seconds_left * progress.paths_per_second;
  };
  EXPECT_NEAR(paths_left(even.measure(0.5, 100)), 100, 1e-6);
  EXPECT_NEAR(paths_left(informed.measure(0.5, 100)), 900, 1e-6);
}

}  // namespace
}  // namespace raykiln::test
