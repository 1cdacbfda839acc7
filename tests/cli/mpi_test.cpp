#include "tests/support/program.h"

namespace raykiln::test {
namespace {

using testing::HasSubstr;

class Mpi : public Program {
 protected:
  void SetUp() override {
    if (run("command -v mpirun && command -v raykiln-mpi").code != 0)
      GTEST_SKIP() << "MPI is not installed";
  }

  /// On this machine's shared memory and loopback alone. Open MPI frees little before it exits.
  static std::string mpirun(std::string_view arguments) {
    return fmt::format(
        "ASAN_OPTIONS=detect_leaks=0 mpirun --allow-run-as-root --oversubscribe --quiet --host "
        "localhost "
        "--mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo {}",
        arguments);
  }
};

TEST_F(Mpi, AnyNumberOfRanksGivesTheSameBytes) {
  // The second has so many samples that its tiles pass from rank to rank.
  for (const std::string flags :
       {"--width 257 --spp 40 --alpha --aov albedo,depth", "--width 4 --spp 300000"}) {
    succeed("raykiln render ball.json --device cpu -o alone.exr " + flags);
    for (const int ranks : {1, 2, 3}) {
      succeed(mpirun(
          fmt::format("-n {} raykiln-mpi render ball.json --device cpu -o a.exr --stats s.json {}",
                      ranks, flags)));
      EXPECT_TRUE(folder().read("a.exr") == folder().read("alone.exr")) << ranks;
      const nlohmann::json stats = read_json("s.json");
      EXPECT_EQ(stats["paths"],
                stats["width"].get<int>() * stats["height"].get<int>() * stats["spp"].get<int>());
    }
  }
}

TEST_F(Mpi, RanksKeepRefineAndAdaptAsOneDoes) {
  const std::string render =
      " render ball.json --device cpu --width 200 --keep-samples --preview p.png -q ";
  for (const std::string flags : {"--spp 20", "--spp 300 --noise 0.002"}) {
    succeed(fmt::format("raykiln {} -o alone.exr {}", render, flags));
    succeed(mpirun(fmt::format("-n 2 raykiln-mpi {} -o a.exr {}", render, flags)));
    EXPECT_TRUE(folder().read("a.exr") == folder().read("alone.exr")) << flags;
  }
}

TEST_F(Mpi, AMistakeIsToldOnce) {
  expect_failure(mpirun("-n 3 raykiln-mpi render missing.json"), 2,
                 "raykiln: missing.json: cannot read");
  expect_failure(mpirun("-n 2 raykiln-mpi render ball.json -o nowhere/a.png"), 2,
                 "nowhere/a.png: cannot write");
}

TEST_F(Mpi, ARankThatCannotStartEndsTheJobWithItsMessage) {
  const std::string leader = "-n 1 raykiln-mpi render ball.json -q : -n 1 raykiln-mpi render ";
  expect_failure(mpirun(leader + "missing.json"), 2, "rank 1: missing.json: cannot read");
  expect_failure(mpirun(leader + "ball.json --device cuda:99"), 3, "rank 1: cannot use cuda:99");
  expect_failure(mpirun(leader + "ball.json --seed 1"), 2,
                 "rank 1 differs from rank 0: it has seed 1, not 0");
}

TEST_F(Mpi, ARankThatStopsOrDiesLeavesAUsableCheckpoint) {
  const std::string render = " render ball.json --spp 2000000000 --checkpoint-every 0.01";
  folder().write("rank", "echo $$ >pid$OMPI_COMM_WORLD_RANK; exec raykiln-mpi" + render);
  for (const std::string signal : {"TERM", "KILL"}) {
    const Outcome outcome = run("rm -f *.checkpoint; " + mpirun("-n 2 bash rank") + R"( &
      until [ -e ball.ppm.checkpoint ]; do sleep 0.01; done; kill -)" +
                                signal + " $(cat pid1); wait $!");
    EXPECT_NE(outcome.code, 0);
    EXPECT_THAT(outcome.err,
                HasSubstr(signal == "TERM" ? "raykiln: rank 1: interrupted" : "Rendering"));
    succeed("raykiln" + render +
            " 2>log & until grep -q Resuming log; do kill -0 $! || exit 1; sleep 0.01; done; kill "
            "$!; wait");
  }
}

}  // namespace
}  // namespace raykiln::test
