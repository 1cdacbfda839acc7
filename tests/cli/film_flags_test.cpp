#include "host/image/image_file.h"
#include "tests/support/assertions.h"
#include "tests/support/program.h"

namespace raykiln::test {
namespace {

class FilmFlags : public Program {
 protected:
  /// Renders with kept samples and directly, expects the same bytes, and returns the samples that
  /// each pixel gained.
  double refine(const std::string& flags) const {  // NOLINT(modernize-use-nodiscard)
    succeed("raykiln render ball.json -o kept.png --keep-samples --stats s.json " + flags);
    succeed("raykiln render ball.json -o direct.png " + flags);
    EXPECT_TRUE(folder().read("kept.png") == folder().read("direct.png")) << flags;
    return read_json("s.json")["paths"].get<double>() / (32 * 16);
  }
};

TEST_F(FilmFlags, KeptSamplesOutliveTheCountAndTheDisplay) {
  EXPECT_EQ(refine("--spp 10"), 10);
  EXPECT_EQ(refine("--spp 48"), 38);
  EXPECT_EQ(refine("--spp 48 --exposure -1 --tonemap neutral"), 0);
  succeed(R"(sed -i 's/"spp": 4/"spp": 50, "exposure": 1, "transfer": "gamma2"/' ball.json)");
  EXPECT_EQ(refine(""), 2);
  EXPECT_LT(folder().read("kept.png.checkpoint").size(), 32 * 16 * 90) << "old sums are dropped";

  succeed("raykiln render ball.json -o kept.png --keep-samples --spp 7 --stats s.json");
  EXPECT_EQ(read_json("s.json")["spp"], 50);
  expect_failure("raykiln render ball.json -o kept.png", 2, "made with --keep-samples on, not off");
  succeed(R"(sed -i 's/"radius": 1/"radius": 2/' ball.json)");
  expect_failure("raykiln render ball.json -o kept.png --keep-samples", 2,
                 "other contents of ball.json");
}

TEST_F(FilmFlags, KeptSamplesGoOnUnderANoiseLevelOrMoreTime) {
  refine("--spp 100 --noise 0.002");
  EXPECT_EQ(refine("--spp 100 --noise 0.002"), 0);
  EXPECT_LT(refine("--spp 128"), 120);

  const std::string timed =
      "raykiln render ball.json -o kept.png --keep-samples --stats s.json --time-limit ";
  succeed(timed + "1000 --spp 300");
  EXPECT_EQ(read_json("s.json")["paths"], 32 * 16 * (300 - 128));
  succeed(timed + "1000 --spp 400");
  EXPECT_EQ(read_json("s.json")["paths"], 0) << "that time is spent";
  succeed(timed + "3000 --spp 400");
  EXPECT_EQ(refine("--spp 400"), 0);

  succeed("raykiln render ball.json -o kept.png --keep-samples --noise 0.5 --spp 20");
  succeed("raykiln render ball.json -o kept.png --keep-samples --spp 30 --stats s.json");
  EXPECT_EQ(read_json("s.json")["spp"], 400);
}

TEST_F(FilmFlags, ThePreviewEndsAsTheImageMadeSmall) {
  succeed("raykiln render ball.json -o a.png --alpha --preview p.png && raykiln diff a.png p.png");
  succeed("raykiln render ball.json -o a.pfm --width 3000 --height 60 --spp 1 --preview p.pfm");
  const Image image = read_image(folder() / "a.pfm");
  const auto mean_of_nine = [&](uint32_t x, uint32_t y) {
    Rgb sum{};
    for (uint32_t i = 0; i < 9; ++i) sum += image.at(3 * x + i % 3, 3 * y + i / 3);
    return sum / 9.0F;
  };
  EXPECT_TRUE(matches(read_image(folder() / "p.pfm"), mean_of_nine, 1e-5F));
}

TEST_F(FilmFlags, MistakesAreRefusedBeforeRendering) {
  const std::string render = "raykiln render ball.json ";
  expect_failure(render + "--keep-samples -o -", 2, "a stream has none");
  expect_failure(render + "--keep-samples --checkpoint-every 0", 2,
                 "--checkpoint-every 0 has none");
  expect_failure(render + "--noise 0", 2, "--noise: expected a number");
  expect_failure(render + "--noise 0.1 --time-limit 1", 2, "give only one");
  expect_failure(render + "--preview ball.ppm", 2, "already uses that file");
  expect_failure(render + "--preview p.gif", 2, "p.gif: expected the extension");
  expect_failure(render + "--preview nowhere/p.png", 2, "nowhere/p.png: cannot write");
  expect_failure("RAYKILN_DENOISER=nowhere " + render + "--denoise", 3,
                 "-c conda-forge -p 'nowhere' openimagedenoise");
}

}  // namespace
}  // namespace raykiln::test
