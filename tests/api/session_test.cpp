#include "raykiln/session.h"

#include "host/image/image_file.h"
#include "tests/support/assertions.h"
#include "tests/support/files.h"

namespace raykiln::test {
namespace {

constexpr std::array<float, 9> three_points{0, 0, 0, 1, 0, 0, 0, 1, 1};

Scene beads(const Overrides& overrides = {}, std::span<const float> positions = three_points,
            bool movable = false) {
  Scene scene = Scene::parse(R"({"image": {"width": 24, "height": 16, "spp": 5}})", {}, overrides);
  scene.add(Particles{.positions = positions, .radius = 0.6F, .movable = movable});
  return scene;
}

TEST(Session, AnotherCameraOrSizeGivesThePixelsOfAFreshRender) {
  for (const Overrides& change :
       {Overrides{.width = 10, .height = 30}, Overrides{.spp = 19, .max_depth = 2, .seed = 3},
        Overrides{.from = {{5, 1, -2}}, .vfov = 70}}) {
    Session session(beads());
    EXPECT_EQ(session.render({.layers = {.alpha = true}}).values,
              render(beads(), {.layers = {.alpha = true}}).values);
    session.set(change);
    EXPECT_EQ(session.render().values, render(beads(change)).values);
  }
}

TEST(Session, KeepsSamplesUntilTheyAreOfAnotherImage) {
  Session session(beads());
  const auto samples_added = [&](const Overrides& change) {
    session.set(change);
    return session.render({.keep_samples = true}).report.paths / (uint64_t{24} * 16);
  };
  EXPECT_EQ(samples_added({}), 5);
  EXPECT_EQ(samples_added({.spp = 40}), 35);
  EXPECT_EQ(samples_added({.exposure = 2}), 0);
  EXPECT_EQ(session.render({.keep_samples = true}).values, render(beads({.spp = 40})).values);
  EXPECT_EQ(samples_added({.vfov = 20}), 40);
}

TEST(Session, MovesParticlesAndThenDropsItsSamples) {
  const Overrides fixed{.from = {{0, 0, 6}}, .at = {{0, 0, 0}}};
  Session session(beads(fixed, three_points, true));
  session.render({.keep_samples = true});
  constexpr std::array<float, 9> moved{-1, 0, 0, 1, -1, 0, 0, 1, 2};
  session.move({0}, moved);
  EXPECT_EQ(session.render({.keep_samples = true}).values, render(beads(fixed, moved)).values);
}

TEST(Session, StaysUsableAfterAMistakeOrACancellation) {
  Session session(beads({}, three_points, true));
  const auto refusal = [](auto call) { return error_from<Error>(call); };
  EXPECT_EQ(refusal([&] { session.move({0}, std::span(three_points).first(6)); }),
            "positions: expected 9 numbers, as before, found 6");
  EXPECT_THAT(refusal([&] { session.move({0}, std::array<float, 9>{0, std::nanf("")}); }),
              testing::StartsWith("positions[1]: "));
  EXPECT_THAT(refusal([&] { session.move({1}, three_points); }),
              testing::HasSubstr("not of this session"));
  EXPECT_THAT(refusal([&] { Session(beads()).move({0}, three_points); }),
              testing::HasSubstr("movable"));
  EXPECT_THROW(session.set({.width = 7, .from = {{1, 1, 1}}, .at = {{1, 1, 1}}}), Error);

  session.set({.spp = 2'000'000'000});
  bool has_progress = false;
  EXPECT_THROW(session.render({.on_progress = [&](const Progress&) { has_progress = true; },
                               .is_cancelled = [&] { return has_progress; }}),
               Error);
  session.set({.spp = 5});
  EXPECT_EQ(session.render().values, render(beads()).values);
}

TEST(Session, APreviewOfTheWholeFrameStandsBeforeTheFirstProgress) {
  const TemporaryFolder folder;
  Session session(Scene::parse(R"({"image": {"width": 30000, "height": 15000, "spp": 1},
    "camera": {"from": [0, 0, 1], "at": [0, 0, 0], "projection": "orthographic", "view_height": 2},
    "background": {"type": "constant", "color": 0},
    "objects": [{"type": "quad", "corner": [1, -1, 0], "u": [1, 0, 0], "v": [0, 1, 0],
                 "material": {"type": "emissive", "radiance": 1}}]})"));
  bool has_progress = false;
  EXPECT_THROW(
      session.render({"/dev/null"}, {.on_progress = [&](const Progress&) { has_progress = true; },
                                     .is_cancelled = [&] { return has_progress; },
                                     .preview = folder / "p.png"}),
      Error);
  const Image preview = read_image(folder / "p.png");
  ASSERT_EQ(preview.size, (Size{1000, 500}));
  EXPECT_TRUE(matches(
      preview, [](uint32_t x, uint32_t y) { return Rgb::all(x >= 750 && y >= 250 ? 1 : 0); },
      0.1F));
}

TEST(Session, APreviewThatCannotBeWrittenCostsNoImage) {
  const TemporaryFolder folder;
  std::filesystem::create_directory(folder / "gone");
  std::string news;
  const auto on_message = [&](std::string_view line) {
    std::filesystem::remove_all(folder / "gone");
    news += line;
  };
  EXPECT_EQ(render(beads(), {.on_message = on_message, .preview = folder / "gone/p.png"}).values,
            render(beads()).values);
  EXPECT_THAT(news, testing::HasSubstr("The preview is out of date"));
}

}  // namespace
}  // namespace raykiln::test
