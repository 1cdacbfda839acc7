#include "host/device/device.h"
#include "tests/support/program.h"

namespace raykiln::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST_F(Program, RendersToTheScenesNameAndSaysWhere) {
  const Outcome outcome = run(R"(raykiln render "$SCENES/red_sphere.json" --device cpu)");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, StartsWith("Rendering 200x100 at 1 spp on cpu ("));
  EXPECT_THAT(folder().read("red_sphere.ppm"), StartsWith("P6\n200 100\n255\n"));
}

TEST_F(Program, WritesTheBooksBytesToStandardOutput) {
  // The pixel at the centre is red. At the top left, the direction's height is 0.98 / 2.441.
  EXPECT_EQ(succeed(R"(raykiln render "$SCENES/red_sphere.json" --ascii -o - --crop 1x1+100+50)"),
            "P3\n1 1\n255\n255 0 0\n");
  EXPECT_EQ(succeed(R"(raykiln render "$SCENES/sky.json" --ascii -o - --crop 1x1+0+0)"),
            "P3\n1 1\n255\n166 201 255\n");
}

TEST_F(Program, QuietPrintsNothing) { EXPECT_EQ(run("raykiln render ball.json -q").err, ""); }

TEST_F(Program, StatsHoldTheCountsAndTimes) {
  succeed(
      "raykiln render ball.json --device reference --width 64 --spp 010 --max-depth 1 --stats "
      "s.json");
  nlohmann::json stats = read_json("s.json");
  for (const char* stage : {"load", "build", "render", "write"}) {
    EXPECT_GT(stats["seconds"][stage], 0);
    EXPECT_LT(stats["seconds"][stage], stats["seconds"]["total"]);
  }
  stats.erase("seconds");
  stats.erase("hardware");
  EXPECT_EQ(stats, R"({"device": "reference", "width": 64, "height": 32, "spp": 10, "paths": 20480,
                       "rays": 20480, "rejected_samples": 0, "resumed": false})"_json);
}

TEST_F(Program, FlagsEqualTheScenesOwnKeys) {
  folder().write("moved.json",
                 R"({"image": {"width": 20, "height": 10, "spp": 5, "max_depth": 3, "seed": 9},
    "camera": {"from": [-3, 1, 0.5], "at": [-0.5, 0, 0], "vfov": 70},
    "objects": [{"type": "sphere", "center": [0, 0, 0], "radius": 1}]})");
  EXPECT_EQ(succeed("raykiln render ball.json -o - --height 10 --spp 5 --max-depth 3 --seed 9 "
                    "--from -3,1,0.5 --at '-.5, 0, 0' --vfov 70 -t 7"),
            succeed("raykiln render moved.json -o - -t 1"));
}

TEST_F(Program, BadArgumentsGetOneMessageAndHarmNothing) {
  folder().write("ball.ppm", "earlier");
  folder().write("bad.json",
                 R"({"objects": [{"type": "sphere", "center": [0, 0, 0], "radius": "big"}]})");
  const std::string scene = folder().read("ball.json");
  for (const auto& [arguments, message] :
       std::initializer_list<std::pair<std::string, std::string>>{
           {"", "scene is required"},
           {"missing.json", "missing.json: cannot read: No such file"},
           {". -o ball.ppm", ".: cannot read: Is a directory"},
           {"bad.json -o ball.ppm", "bad.json: objects[0].radius: expected a number"},
           {"ball.json --sp 4", "--sp"},
           {"ball.json --spp 0", "--spp: expected a whole number from 1 to 2147483647, found '0'"},
           {"ball.json --width -5", "--width: expected"},
           {"ball.json --height 1000000", "--height: keeping the aspect ratio"},
           {"ball.json --vfov nan", "--vfov: expected"},
           {"ball.json -t 0", "--threads: expected"},
           {"ball.json --block-size 48", "--block-size: expected a multiple of 32"},
           {"ball.json --from 1,2", "--from: expected X,Y,Z"},
           {"ball.json --from 0,0,0", "ball.json with these flags: camera.at"},
           {"ball.json --crop 8x8", "--crop: expected WxH+X+Y"},
           {"ball.json --crop 8x8+25+0", "reaches outside the 32x16 image"},
           {"ball.json --device gpu", "--device: expected auto, cuda"},
           {"ball.json -o a.jpg", "a.jpg: expected the extension .ppm, .png"},
           {"ball.json --device cuda:0,", "--device: expected auto, cuda"},
           {"ball.json --device cuda:1,1", "names GPU 1 twice"},
           {"ball.json --alpha", "--alpha"},
           {"ball.json -o a.png --aov depth", "--aov"},
           {"ball.json -o a.exr --aov depth,color", "--aov: expected some of albedo"},
           {"ball.json --time-limit 0", "--time-limit: expected"},
           {"ball.json --checkpoint-every -1", "--checkpoint-every: expected"},
           {"ball.json --stats ball.ppm.checkpoint", "already uses that file"},
           {"ball.json -o a.png --ascii", "--ascii writes PPM"},
           {"ball.json -o nowhere/a.png", "nowhere/a.png: cannot write: No such file"},
           {"ball.json -o .", "not a folder"},
           {"ball.json --stats nowhere/s.json", "nowhere/s.json: cannot write"},
           {"ball.json --stats ./ball.json", "already uses that file"},
           {"ball.json --stats ball.ppm", "already uses that file"},
       }) {
    expect_failure("raykiln render " + arguments, 2, message);
  }
  EXPECT_EQ(folder().read("ball.ppm"), "earlier");
  EXPECT_EQ(folder().read("ball.json"), scene);
}

TEST_F(Program, AnExplicitCudaNeverFallsBack) {
  expect_failure("CUDA_VISIBLE_DEVICES= raykiln render ball.json --device cuda", 3,
                 "cannot use cuda: ");
  expect_failure("raykiln render ball.json --device cuda:99", 3, "cannot use cuda:99: ");
  EXPECT_THAT(run("CUDA_VISIBLE_DEVICES= raykiln render ball.json").err, HasSubstr(" on cpu "));
}

TEST_F(Program, UsesTheGpuByDefault) {
  const DeviceList found = list_devices();
  if (!found.has_gpu()) GTEST_SKIP() << found.why_no_cuda;
  succeed("raykiln render ball.json --stats s.json");
  EXPECT_THAT(read_json("s.json")["device"].get<std::string>(), StartsWith("cuda"));
}

TEST_F(Program, AFailedWriteKeepsTheEarlierFile) {
  for (const std::string name : {"a.ppm", "a.png", "a.pfm", "a.exr", "a.tif"}) {
    folder().write(name, "earlier");
    expect_failure("ulimit -f 1; raykiln render ball.json -q --device cpu --width 400 -o " + name,
                   3, "cannot write: File too large");
    EXPECT_EQ(folder().read(name), "earlier");
  }
  expect_failure("raykiln render ball.json -q -o /dev/full", 3, "No space left on device");
}

TEST_F(Program, AFileOfAnUnknownKindIsToldTheKnownOnes) {
  folder().write("part.step", "solid part\n");
  folder().write("a.tar.xz", "\xfd\x37zXZ");
  expect_failure("raykiln render part.step", 2, "one of the extensions");
  expect_failure("raykiln check a.tar.xz", 2, "one of the extensions");
  succeed("printf '// A comment\\n{}' | raykiln check /dev/stdin");
}

TEST_F(Program, AnImageLargerThanTheDiskIsRefusedAtOnce) {
  if (std::filesystem::space(folder() / "").available > 12'000'000'000'000)
    GTEST_SKIP() << "the disk is too large";
  expect_failure("raykiln render ball.json --width 1000000 --height 1000000 -o a.pfm", 3,
                 "needs 12000000000024 bytes");
}

TEST_F(Program, SoIsOneWhoseCheckpointIs) {
  if (std::filesystem::space(folder() / "").available > 3'000'000'000'000)
    GTEST_SKIP() << "the disk is too large";
  expect_failure("raykiln render ball.json --width 1000000 --height 1000000 -o a.png", 3,
                 "--checkpoint-every 0 would spare 3000000000000");
}

TEST_F(Program, BandsAndThreadsChangeNoByte) {
  for (const std::string flags : {"a.ppm", "a.pfm", "a.png --alpha", "a.tif --alpha",
                                  "a.exr --alpha --aov normal --aov depth"}) {
    succeed(
        fmt::format("render() {{ raykiln render ball.json --width 257 --height 131 -o {} $*; }}\n"
                    "render && mv a.* first && render --band-height 1 -t 1 && cmp a.* first &&\n"
                    "render --band-height 37 -t 3 && cmp a.* first && rm a.*",
                    flags));
  }
}

TEST_F(Program, ATimeLimitGivesTheImageOfTheCountThatItReports) {
  succeed("raykiln render ball.json --time-limit 0.3 -o timed.pfm --stats s.json");
  const int spp = read_json("s.json")["spp"];
  EXPECT_EQ(read_json("s.json")["paths"], 32 * 16 * spp);
  succeed(fmt::format("raykiln render ball.json --spp {} -o fixed.pfm && cmp timed.pfm fixed.pfm",
                      spp));
  EXPECT_THAT(run("raykiln render ball.json --time-limit 1e6 --spp 37").err,
              HasSubstr("Wrote ball.ppm at 37 spp"));
}

TEST_F(Program, ALogBehindADescriptorIsNotReplaced) {
  EXPECT_THAT(
      succeed("echo earlier >log; raykiln render ball.json -q --stats /dev/stderr 2>>log; cat log"),
      StartsWith("earlier\n{"));
}

TEST_F(Program, AnOutputNeverReplacesATexture) {
  folder().write("map.ppm", "P3 1 1 255 9 9 9");
  folder().write("map.json", R"({"textures": {"t": {"type": "image", "file": "map.ppm"}}})");
  expect_failure("raykiln render map.json", 2, "map.ppm: this command already uses that file");
}

TEST_F(Program, PipesLinksAndPermissionsSurvive) {
  const std::string image = succeed("raykiln render ball.json -o -");
  EXPECT_EQ(succeed("mkfifo pipe.png; raykiln render ball.json -o pipe.png & cat pipe.png; wait $! "
                    "&& test -p pipe.png"),
            image);
  EXPECT_EQ(succeed("ln -s real.ppm link.ppm; raykiln render ball.json -o link.ppm && test -L "
                    "link.ppm && cat real.ppm"),
            image);
  EXPECT_EQ(
      succeed("chmod 600 real.ppm; raykiln render ball.json -o real.ppm; stat -c %a real.ppm"),
      "600\n");
}

}  // namespace
}  // namespace raykiln::test
