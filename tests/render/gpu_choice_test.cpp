#include <gmock/gmock.h>

#include "cuda/compatibility.h"
#include "host/backend/flatten.h"
#include "host/backend/gpu_memory_estimate.h"
#include "host/device/device.h"
#include "tests/support/every_backend.h"
#include "tests/support/files.h"

namespace raykiln::test {
namespace {

TEST(GpuChoice, AGpuThatFailsIsSkippedAndNamed) {
  const Device all{Device::Kind::cuda, "cuda", "", {{0, "A"}, {1, "A"}, {2, "A"}, {5, "B"}}};
  std::vector<std::string> lines;
  const auto say = [&](const std::string& line) { lines.push_back(line); };
  EXPECT_EQ(all.keeping([](const Gpu&) {}, say).name, "cuda");
  const auto attempt = [](const Gpu& gpu) {
    if (gpu.index == 1) throw MachineError("it is busy");
    if (gpu.index == 5) throw TooLargeForGpu("it is full");
  };
  EXPECT_EQ(all.keeping(attempt, say).name, "cuda:0,2");
  EXPECT_THAT(lines,
              testing::ElementsAre("Skipping GPU 1: it is busy", "Skipping GPU 5: it is full"));
  EXPECT_TRUE(all.keeping([](const Gpu&) { throw std::bad_alloc(); }, say).gpus.empty());
  EXPECT_THROW(static_cast<void>(all.keeping([](const Gpu&) { throw InputError("a flag"); }, say)),
               InputError);
}

TEST(GpuChoice, MemoryIsBoundedBeforeTheSceneIsUsedUp) {
  for (const auto& folder : {scenes_folder(), reference_folder()}) {
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      if (entry.path().extension() != ".json") continue;
      const SceneDescription scene = read_scene(entry.path());
      const Tuning tuning{.leaf_size = 1};
      const GpuMemoryEstimate estimate(scene, tuning);
      const uint64_t bytes =
          bytes_of(flatten_for_kernel(scene, tuning)) + tuning.buffer_bytes(scene.image);
      EXPECT_LE(estimate.least(), bytes) << entry.path();
      EXPECT_GE(estimate.most(), bytes) << entry.path();
      EXPECT_GE(estimate.measured(), bytes - bytes / 100) << entry.path();
    }
  }
}

TEST(GpuChoice, OnlyPtxRunsOnALaterMajorArchitecture) {
  constexpr std::array compiled{70, 86, 90};
  EXPECT_TRUE(has_code_for(75, compiled, "70-real,86-real,90-real"));
  EXPECT_TRUE(has_code_for(89, compiled, "70-real,86-real,90-real"));
  EXPECT_FALSE(has_code_for(61, compiled, "70,86,90"));
  EXPECT_FALSE(has_code_for(80, compiled, "70-real,86-real,90"));
  EXPECT_TRUE(has_code_for(80, compiled, "70,86-real,90-real"));
  for (const char* asked : {"70-real,86-real,90-real", "native", "70-real,86-real,90a"})
    EXPECT_FALSE(has_code_for(120, compiled, asked)) << asked;
  for (const char* asked : {"70-real,86-real,90", "70-real,86-real,90-virtual", "all-major"})
    EXPECT_TRUE(has_code_for(120, compiled, asked)) << asked;
}

TEST(GpuChoice, EachCudaNamesItsOldestDriver) {
  EXPECT_THAT(oldest_driver(12), testing::HasSubstr("525"));
  EXPECT_THAT(oldest_driver(13), testing::HasSubstr("580"));
  EXPECT_THAT(oldest_driver(14), testing::HasSubstr("CUDA 14.0"));
}

}  // namespace
}  // namespace raykiln::test
