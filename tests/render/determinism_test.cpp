#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "host/backend/reference.h"
#include "host/image/compare.h"
#include "tests/support/every_backend.h"
#include "tests/support/files.h"

namespace raykiln::test {
namespace {

SceneDescription shrunk(const std::filesystem::path& path, Size size, uint32_t spp) {
  SceneDescription scene = read_scene(path);
  scene.image.size = size;
  scene.image.spp = spp;
  return scene;
}

SceneDescription weekend(Size size, uint32_t spp) {
  return shrunk(scenes_folder() / "weekend.json", size, spp);
}

TEST_P(EveryBackend, ThreadsAndCropsChangeNoPixel) {
  const SceneDescription scene = weekend({257, 131}, 3);
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 7);
  const Image whole = tbb::task_arena(1).execute([&] { return render(scene); });
  EXPECT_TRUE(same_pixels(tbb::task_arena(7).execute([&] { return render(scene); }), whole));
  for (const Rect crop :
       {Rect{0, 0, 1, 1}, Rect{101, 57, 33, 19}, Rect{256, 0, 1, 131}, Rect{200, 130, 57, 1}}) {
    const auto part = [&](uint32_t x, uint32_t y) { return whole.at(crop.x + x, crop.y + y); };
    EXPECT_TRUE(matches(render(scene, crop), part, 0));
  }
}

TEST_P(EveryBackend, CropsChangeNoPixelOfLitTexturedOrFoggyScenes) {
  for (const char* name : {"next_week.json", "cornell_smoke.json", "whitted.json"}) {
    const SceneDescription scene = shrunk(scenes_folder() / name, {41, 23}, 19);
    const Image whole = render(scene);
    const auto part = [&](uint32_t x, uint32_t y) { return whole.at(7 + x, 9 + y); };
    EXPECT_TRUE(matches(render(scene, Rect{7, 9, 17, 5}), part, 0)) << name;
  }
}

TEST_P(EveryBackend, KeptSamplesGoOnToThePixelsOfADirectRender) {
  SceneDescription scene = weekend({16, 9}, 1);
  const Backends backends = backends_for(scene);
  const auto bytes_of_render = [&](bool keeps, Film* film, uint64_t paths) {
    const PixelType type{false, {.alpha = true}};
    std::string bytes(scene.image.size.area() * type.bytes(), 0);
    Destination destination = Destination::in_memory(bytes.data());
    destination.kept = film;
    WorkerPool pool(backends);
    Report report;
    Render(pool,
           whole_image(scene, {type, {Transfer::srgb, ToneMap::neutral, 0.7F}, keeps}).whole(),
           destination, {})
        .run(report);
    EXPECT_EQ(report.paths, paths * scene.image.size.area());
    return bytes;
  };
  const auto records_of = [](const Film& film) {
    std::string records;
    for (const FilmSpan& span : film.spans())
      records += FilmFormat{{true, {.alpha = true}}, {}, true}
                     .develop(span, {true, {.alpha = true}, true})
                     .bytes();
    return records;
  };
  Film film(whole_image(scene).window);
  uint32_t kept = 0;
  for (const uint32_t spp : {3U, 10U, 16U, 21U, 96U, 99U, 99U}) {
    scene.image.spp = spp;
    film.keep_and_rewind();
    EXPECT_EQ(bytes_of_render(true, &film, spp - std::exchange(kept, spp)),
              bytes_of_render(false, nullptr, spp));
    Film at_once(whole_image(scene).window);
    at_once.keep_and_rewind();
    bytes_of_render(true, &at_once, spp);
    EXPECT_TRUE(records_of(film) == records_of(at_once))
        << "with their variance and guides, at " << spp;
  }
}

/// Hands a back end smaller launches than it asks for.
class SmallLaunches final : public Backend {
 public:
  SmallLaunches(std::unique_ptr<Backend> inner, uint32_t slots)
      : inner_(std::move(inner)), slots_(slots) {}

  [[nodiscard]] LaunchSlots launch_slots() const override { return {slots_, slots_}; }
  Counters run(const Work& work, char* result) override { return inner_->run(work, result); }

 private:
  std::unique_ptr<Backend> inner_;
  uint32_t slots_;
};

TEST_P(EveryBackend, TheNumberOfBackEndsAndTheSizeOfTheirLaunchesChangeNoPixel) {
  for (const char* name : {"weekend.json", "cornell.json", "mesh.json"}) {
    const SceneDescription scene = shrunk(scenes_folder() / name, {23, 13}, 50);
    Backends backends;
    for (const uint32_t slots : {3U, 500U, 40U})
      backends.push_back(
          std::make_unique<SmallLaunches>(std::move(backends_for(scene).front()), slots));
    EXPECT_TRUE(same_pixels(render_image(backends, whole_image(scene)).image, render(scene)))
        << name;
    const Job adaptive = whole_image(scene, {.is_adaptive = true});
    EXPECT_TRUE(same_pixels(render_image(backends, adaptive, {.noise = 0.03}).image,
                            render_image(backends_for(scene), adaptive, {.noise = 0.03}).image))
        << name;
  }
}

TEST_P(EveryBackend, TuningChangesNoPixel) {
  if (GetParam().starts_with("cpu")) GTEST_SKIP() << "the tuning is the kernel's";
  for (const char* name : {"weekend.json", "particles.json", "cornell.json", "mesh.json",
                           "next_week.json", "window.json"}) {
    const SceneDescription scene = shrunk(scenes_folder() / name, {23, 13}, 35);
    const Image usual = render(scene);
    EXPECT_TRUE(same_pixels(render(scene, {}, {{1, 1, 32}, 32, 2, 50}), usual)) << name;
    EXPECT_TRUE(same_pixels(render(scene, {}, {{3, 32, 45}, 256, 2, 400}), usual)) << name;
  }
}

TEST_P(EveryBackend, AnotherSeedGivesOtherNoiseOfTheSameImage) {
  SceneDescription scene = weekend({96, 54}, 8);
  const Image first = render(scene);
  scene.image.seed = 1ULL << 32;
  const Image second = render(scene);
  EXPECT_GT(measure_difference(first, second).rmse, 0.01);
  EXPECT_TRUE(agree_within_noise(first, second));
}

TEST_P(EveryBackend, ShippedScenesMatchTheReferenceBackEnd) {
  for (const auto& entry : std::filesystem::directory_iterator(scenes_folder())) {
    if (entry.path().extension() != ".json") continue;
    SCOPED_TRACE(entry.path().filename());
    const SceneDescription scene = shrunk(entry.path(), {64, 36}, 20);
    const Image expected =
        render_image(build_on_reference(scene, {}).backends, whole_image(scene)).image;
    const Image actual = render(scene);
    EXPECT_TRUE(agree_within_noise(actual, expected));
    // All draw the same numbers. A GPU rounds differently, which sends a few paths elsewhere.
    const bool on_gpu = GetParam() == "cuda";
    size_t alike = 0;
    for (size_t i = 0; i < actual.pixels.size(); ++i) {
      alike += near(actual.pixels[i], expected.pixels[i], on_gpu ? 1e-2F : 0) ? 1 : 0;
    }
    EXPECT_GT(static_cast<double>(alike),
              (on_gpu ? 0.9 : 0.99) * static_cast<double>(actual.pixels.size()));
  }
}

}  // namespace
}  // namespace raykiln::test
