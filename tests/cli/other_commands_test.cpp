#include "host/image/image_file.h"
#include "tests/support/assertions.h"
#include "tests/support/image_files.h"
#include "tests/support/program.h"

namespace raykiln::test {
namespace {

using testing::HasSubstr;

TEST_F(Program, HelpListsCommandsAndOptions) {
  EXPECT_THAT(succeed("raykiln --help"), HasSubstr("render"));
  for (const std::string command : {"render", "bench", "diff", "check", "devices"}) {
    EXPECT_THAT(succeed("raykiln " + command + " --help"), HasSubstr("Usage: raykiln " + command));
  }
  EXPECT_EQ(run("raykiln").code, 2);
  expect_failure("raykiln paint", 2, "paint");
}

TEST_F(Program, DevicesSaysWhyCudaCannotRender) {
  const std::string listing = succeed("CUDA_VISIBLE_DEVICES= raykiln devices");
  EXPECT_THAT(listing, testing::ContainsRegex(
                           "cpu .*default.*\nreference .*\ncuda +unavailable: .*(driver|nvcc)"));
}

#ifdef __x86_64__
TEST_F(Program, TheEnvironmentLimitsTheVectors) {
  EXPECT_THAT(succeed("RAYKILN_VECTORS=sse4 raykiln --version"), HasSubstr("the CPU uses SSE4"));
  EXPECT_THAT(succeed("RAYKILN_VECTORS=AVX2 raykiln devices"), testing::Not(HasSubstr("AVX-512")));
  expect_failure("RAYKILN_VECTORS=neon raykiln devices", 2, "RAYKILN_VECTORS: expected avx512");
}
#endif

TEST_F(Program, CheckPrintsCountsBoundsAndMemory) {
  EXPECT_THAT(
      succeed("raykiln check ball.json"),
      testing::ContainsRegex("spheres 1, .*\\[-1, -1, -1\\] to \\[1, 1, 1\\]\n +memory .*iB"));
  expect_failure("raykiln check ball.json >/dev/full", 3, "cannot write to standard output");
  folder().write("bad.json", "{\n\n  oops");
  expect_failure("raykiln check bad.json", 2, "bad.json:3:3: ");
}

TEST_F(Program, ABareFileRendersAndWarnsOnce) {
  folder().write(
      "Modèle 1.OBJ",
      "mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\nusemtl b\nf 3 2 1\n");
  const Outcome outcome = run("raykiln render Mod*.OBJ --width 16");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.err,
              testing::StartsWith("raykiln: warning: Modèle 1.OBJ: cannot find gone.mtl; using the "
                                  "default material\nRendering 16x12"));
  EXPECT_TRUE(folder().names().contains("Modèle 1.ppm"));
  folder().write("cut.ply", "ply\nformat ascii 1.0\n");
  expect_failure("raykiln render cut.ply", 2, "cut.ply: line 3: expected 'end_header'");
}

TEST_F(Program, DiffComparesAcrossFormats) {
  succeed("for format in ppm png pfm; do raykiln render ball.json -o a.$format; done");
  EXPECT_THAT(succeed("raykiln diff a.ppm a.png"), HasSubstr("RMSE           0\n"));
  EXPECT_EQ(run("raykiln diff a.png a.pfm").code, 1);
  succeed("raykiln diff a.png a.pfm --tolerance 0.003");
}

TEST_F(Program, DiffLocatesTheError) {
  folder().write("a.ppm", "P3 3 1 255 0 0 0 0 0 0 0 0 0");
  folder().write("b.ppm", "P3 3 1 255 0 0 0 0 255 0 0 0 0");
  const Outcome outcome = run("raykiln diff a.ppm b.ppm -o heat.png");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_EQ(outcome.out,
            "RMSE           0.333333\nPSNR           9.54 dB\nlargest error  1 at x 1, y 0\n");
  EXPECT_TRUE(same_pixels(read_image(folder() / "heat.png"), {{3, 1}, {{}, Rgb::all(1), {}}}));
}

TEST_F(Program, DiffRefusesWhatItCannotCompare) {
  folder().write("a.ppm", "P3 1 1 255 0 0 0");
  folder().write("b.ppm", "P3 2 1 255 0 0 0 0 0 0");
  expect_failure("raykiln diff a.ppm b.ppm", 2, "a.ppm is 1x1 but b.ppm is 2x1");
  expect_failure("raykiln diff a.ppm ball.json", 2, "ball.json: expected a PPM");
  expect_failure("raykiln diff a.ppm a.ppm -o a.ppm", 2, "already uses that file");
}

TEST_F(Program, BenchTimesEveryDeviceAndKeepsNamesAsText) {
  folder().write("a \"b\".json", folder().read("ball.json"));
  EXPECT_THAT(succeed("raykiln bench ball.json a*.json --width 48 --spp 8 -t 3 --json rows.json"),
              HasSubstr("48x24, 8 spp"));
  const nlohmann::json rows = read_json("rows.json");
  ASSERT_GE(rows.size(), 4);
  EXPECT_EQ(rows[0]["device"], "reference");
  EXPECT_EQ(rows[0]["speedup"], 1);
  EXPECT_EQ(rows.back()["scene"], "a \"b\".json");
  const nlohmann::json& cpu = rows[1];
  EXPECT_EQ(cpu["device"], "cpu");
  EXPECT_EQ(cpu["threads"], 3);
  EXPECT_EQ(cpu["agrees"], true);
  EXPECT_GT(cpu["rays_per_second"], cpu["paths_per_second"]);
  EXPECT_NEAR(cpu["paths_per_second"].get<double>() * cpu["seconds"].get<double>(), 48 * 24 * 8,
              1e-6);
}

}  // namespace
}  // namespace raykiln::test
