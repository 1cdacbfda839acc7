#include <sys/resource.h>

#include "host/file/uninterrupted.h"
#include "tests/support/program.h"

namespace raykiln::test {
namespace {

using testing::HasSubstr;

TEST_F(Program, ClosedStreamsPutNoTextInOutputs) {
  succeed("raykiln render ball.json -q -o right.ppm");
  for (const std::string closed : {"2>&-", ">&- 2>&-", "<&- >&- 2>&-"}) {
    succeed("raykiln render ball.json -o a.ppm --stats stats.json " + closed);
    EXPECT_EQ(folder().read("a.ppm"), folder().read("right.ppm"));
    EXPECT_EQ(read_json("stats.json")["width"], 32);
  }
  EXPECT_EQ(succeed("raykiln render ball.json -o - 2>&-"), folder().read("right.ppm"));
  expect_failure("raykiln render ball.json -q -o - --stats lost.json >&-", 3, "cannot write");
}

TEST_F(Program, AReportNeverReplacesAScene) {
  folder().write("first.json", "// Unfinished.\n{\"objects\": [");
  folder().write("a.xyz", "0 0 0\n");
  expect_failure("raykiln bench --json first.json ball.json", 2, "would replace this scene");
  expect_failure("raykiln render --stats a.xyz ball.json", 2, "would replace this scene");
  expect_failure("raykiln render ball.json -o - --stats /dev/stdout", 2, "already uses that file");
  succeed(
      "for again in 1 2; do raykiln render ball.json --stats s.json && raykiln bench ball.json "
      "--json b.json; done");
}

TEST_F(Program, GzipWrapsAnyFormat) {
  succeed(
      R"((printf '2\n\nO 0 0 0\n' | gzip; printf 'H 1 0 0\n' | gzip) >water.xyz.GZ; gzip -k ball.json)");
  EXPECT_THAT(succeed("raykiln check water.xyz.GZ"), HasSubstr("spheres 2,"));
  succeed("raykiln render ball.json.gz && test -f ball.ppm; head -c 20 water.xyz.GZ >cut.xyz.gz");
  EXPECT_TRUE(folder().names().contains("ball.ppm"));
  expect_failure("raykiln check cut.xyz.gz", 2, "cut.xyz.gz: gzip error: the file is cut short");
}

TEST_F(Program, DiffComparesAlphaAndEveryLayer) {
  folder().write("black.json",
                 R"({"image": {"width": 8, "height": 8}, "objects": [{"type": "sphere",
      "center": [0, 0, 0], "radius": 1, "material": {"type": "emissive", "radiance": 0}}]})");
  folder().write("none.json", R"({"image": {"width": 8, "height": 8}})");
  for (const std::string format : {"png", "tif", "exr"}) {
    succeed(fmt::format("for s in black none; do raykiln render $s.json --alpha -o $s.{}; done",
                        format));
    const Outcome outcome = run(fmt::format("raykiln diff black.{0} none.{0} -o heat.png", format));
    EXPECT_EQ(outcome.code, 1);
    EXPECT_THAT(outcome.out, testing::ContainsRegex("colour +0\n +alpha +0\\.[1-9]"));
  }
  succeed(
      "for z in 0.1 0.5; do raykiln render black.json --from 0,0,$z --at 0,0,0 --aov depth -o "
      "$z.exr; done");
  succeed(
      "raykiln render black.json --from 0,0,0.1 --at 0,0,0 -o plain.exr; raykiln diff 0.1.exr "
      "0.1.exr");
  EXPECT_THAT(run("raykiln diff 0.1.exr 0.5.exr").out,
              testing::ContainsRegex("RMSE +0\\.3.*depth.Z +0\\.3"));
  EXPECT_EQ(run("raykiln diff 0.1.exr plain.exr").code, 1);
}

#ifndef __SANITIZE_ADDRESS__
TEST_F(Program, CheckStatesThePeakOfMemory) {
  folder().write("wide.json", R"({"image": {"width": 8, "height": 8},
      "materials": {"a": {"type": "lambertian", "albedo": {"type": "image", "file": "t.ppm"}}},
      "objects": [{"type": "sphere", "center": [0, 0, 0], "radius": 1, "material": "a"}]})");
  const double said =
      std::stod(succeed(R"((echo P6 4096 4096 255; head -c 50331648 /dev/zero) >t.ppm
      raykiln check wide.json | sed -n 's/.*about \(.*\) MiB on the CPU.*/\1/p')"));
  // A child of its own, whose peak covers this render and no other test's.
  const pid_t child = fork();
  if (child == 0) _exit(run("raykiln render wide.json --device cpu").code);
  rusage usage{};
  ASSERT_EQ(wait4(child, nullptr, 0, &usage), child);
  EXPECT_NEAR(static_cast<double>(usage.ru_maxrss) / 1024 / said, 1, 0.3);
}
#endif

TEST(Uninterrupted, RepeatsOnlyInterruptedCalls) {
  std::vector<int> errors{ENOSPC, EINTR, EINTR};
  const auto call = [&] {
    errno = errors.back();
    errors.pop_back();
    return -1;
  };
  EXPECT_EQ(uninterrupted(call), -1);
  EXPECT_THAT(errors, testing::IsEmpty());
}

TEST_F(Program, FileCallsSurviveInterruption) {
  if (run("strace -o /dev/null true").code != 0) GTEST_SKIP() << "strace cannot run here";
  succeed("raykiln render ball.json -o right.png");
  for (const std::string calls : {"fsync", "write", "flock", "fchmod", "/^rename"}) {
    succeed(
        fmt::format("echo old >a.png; ASAN_OPTIONS=detect_leaks=0 strace -f -qq -o /dev/null -e "
                    "'inject={}:error=EINTR:when=1+2' "
                    "raykiln render ball.json -q -o a.png",
                    calls));
    EXPECT_EQ(folder().read("a.png"), folder().read("right.png")) << calls;
  }
}

}  // namespace
}  // namespace raykiln::test
