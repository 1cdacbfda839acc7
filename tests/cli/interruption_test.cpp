#include "tests/support/program.h"

namespace raykiln::test {
namespace {

using testing::HasSubstr;

/// A render that never ends, running until it has saved a checkpoint.
constexpr std::string_view endless = R"(
  raykiln render ball.json -q --spp 2000000000 --checkpoint-every 0.01 &
  until [ -e ball.ppm.checkpoint ]; do sleep 0.01; done
)";

TEST_F(Program, SignalsKeepTheEarlierFileAndLeaveOnlyACheckpoint) {
  folder().write("ball.ppm", "earlier");
  for (const auto& [signal, code] :
       {std::pair{"INT", 130}, std::pair{"TERM", 143}, std::pair{"HUP", 129}}) {
    const Outcome outcome = run(fmt::format(
        "rm -f *.checkpoint; {1} kill -{0} $!; kill -{0} $!; wait $!", signal, endless));
    EXPECT_EQ(outcome.code, code);
    EXPECT_EQ(outcome.err, "raykiln: interrupted\n");
    EXPECT_EQ(folder().read("ball.ppm"), "earlier");
    EXPECT_THAT(folder().names(),
                testing::ElementsAre("ball.json", "ball.ppm", "ball.ppm.checkpoint"));
  }
}

TEST_F(Program, ASignalEndsAWriteToAFullPipe) {
  EXPECT_EQ(run(R"(mkfifo pipe; raykiln render ball.json -q --width 2000 --spp 1 -o pipe &
                   exec 3<pipe; head -c 100 <&3 >/dev/null; sleep 0.1; kill $!; wait $!)")
                .code,
            143);
}

TEST_F(Program, EvenAQuietRenderTellsOfWorkThatItCouldNotSave) {
  expect_failure(
      R"(raykiln render ball.json -q --device cpu -t 1 --width 400 --height 100000 --band-height 1 \
           --spp 32 --checkpoint-every 1000 &
         until find . -name '*.partial' -size +1 | grep -q .; do sleep 0.01; done
         mkdir ball.ppm.checkpoint; kill $!; wait $!; code=$?; rmdir *.checkpoint; exit $code)",
      143, "interrupted, and the latest work is lost: ball.ppm.checkpoint: cannot write");
}

TEST_F(Program, AnotherRendersCheckpointIsRefusedUntilRestart) {
  EXPECT_EQ(run(fmt::format("{} kill $!; wait $!", endless)).code, 143);
  const std::string render = "raykiln render ball.json --spp 2000000000 ";
  for (const auto& [flags, message] : std::initializer_list<std::pair<std::string, std::string>>{
           {"--spp 3", "spp 2000000000, not 3. Pass --restart"},
           {"--time-limit 2", "not to fit 2 s"},
           {"--width 64", "size 32x16, not 64x32"},
           {"--crop 2x2+1+1", "crop none, not 2x2+1+1"},
           {"--max-depth 2", "max depth 50, not 2"},
           {"--seed 1", "seed 0, not 1"},
           {"--from 1,0,5", "camera from 0,0,5, not 1,0,5"},
           {"--vfov 9", "vfov 40, not 9"},
           {"--device reference", ", not reference"}}) {
    expect_failure(render + flags, 2, message);
  }
  expect_failure(R"(sed -i 's/"radius": 1/"radius": 2/' ball.json; )" + render, 2,
                 "other contents of ball.json");
  succeed("raykiln render ball.json --restart --stats s.json");
  EXPECT_EQ(read_json("s.json")["resumed"], false);
  EXPECT_THAT(folder().names(), testing::ElementsAre("ball.json", "ball.ppm", "s.json"));
}

TEST_F(Program, ACheckpointKnowsTheFilesThatTheSceneNames) {
  folder().write("ball.json", R"({"background": {"type": "image", "file": "sky.ppm"}})");
  folder().write("sky.ppm", "P3 1 1 255 9 9 9");
  EXPECT_EQ(run(fmt::format("{} kill $!; wait $!", endless)).code, 143);
  folder().write("sky.ppm", "P3 1 1 255 9 9 8");
  expect_failure("raykiln render ball.json --spp 2000000000", 2, "other contents of sky.ppm");
}

TEST_F(Program, ASecondRenderOfOneOutputIsRefused) {
  const Outcome outcome =
      run(fmt::format("{} raykiln render ball.json --restart; echo $?; kill $!; wait $!", endless));
  EXPECT_EQ(outcome.out, "2\n");
  EXPECT_THAT(outcome.err, HasSubstr("ball.ppm: another raykiln is writing this file"));
  EXPECT_THAT(folder().names(), testing::ElementsAre("ball.json", "ball.ppm.checkpoint"));
}

TEST_F(Program, AFullDiskLeavesACheckpointThatResumes) {
  const std::string render =
      "raykiln render ball.json -q --device cpu -t 1 --width 400 --spp 64 --checkpoint-every 1e-9 ";
  // With three times the bytes of its checkpoint, the text fills the disk first; a PNG does so
  // last.
  for (const std::string output : {"a.ppm --ascii --band-height 1", "a.png"}) {
    const Outcome outcome = run(fmt::format("ulimit -f 200; {}-o {}", render, output));
    EXPECT_EQ(outcome.code, 3);
    EXPECT_THAT(outcome.err, HasSubstr("cannot write: File too large"));
    succeed(fmt::format(
        "{0} -o {1} --stats s.json && mv a.* resumed && {0} -o {1} && cmp a.* resumed && rm a.*",
        render, output));
    EXPECT_LT(read_json("s.json")["paths"], 400 * 200 * 64);
  }
}

TEST_F(Program, KillsAtRandomMomentsResumeToTheSameBytes) {
  EXPECT_THAT(succeed(fmt::format("'{}/scripts/check-kills' 12", install_root().string())),
              HasSubstr("12 kills"));
}

TEST_F(Program, StreamsAndAnIntervalOfZeroKeepNoCheckpoint) {
  for (const std::string flags : {"-o /dev/null --checkpoint-every 0.01", "--checkpoint-every 0"}) {
    expect_failure("raykiln render ball.json -q --spp 2000000000 --stats s.json " + flags + R"( &
      until ls *.partial >/dev/null 2>&1; do sleep 0.01; done; sleep 0.1; kill $!; wait $!)",
                   143, "interrupted");
  }
}

}  // namespace
}  // namespace raykiln::test
