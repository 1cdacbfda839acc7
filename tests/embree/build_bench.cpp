// Times the `cpu` back end's BVH build against Embree's: raykiln-build-bench SCENE...

#include <benchmark/benchmark.h>

#include "host/cpu/cpu_backend.h"
#include "host/scene/read_scene.h"
#include "host/stopwatch.h"
#include "tests/embree/embree_scene.h"

namespace raykiln::test {
namespace {

/// All that stands between a loaded scene and its first ray.
double raykiln_seconds(Scene scene) {
  const Stopwatch watch;
  const auto backend = make_cpu_backend(std::move(scene));
  return watch.seconds();
}

double embree_seconds(const Scene& scene) {
  EmbreeScene embree(scene);
  const Stopwatch watch;
  embree.build();
  return watch.seconds();
}

template <class Measure>
void add_benchmark(const std::string& name, const char* path, Measure measure) {
  const auto run = [=](benchmark::State& state) {
    while (state.KeepRunning()) state.SetIterationTime(measure(read_scene(path)));
  };
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps it.
  benchmark::RegisterBenchmark(name.c_str(), run)
      ->UseManualTime()
      ->Iterations(7)
      ->Unit(benchmark::kMillisecond);
}

}  // namespace
}  // namespace raykiln::test

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  benchmark::Initialize(&argc, argv);
  for (const char* path : std::span(argv + 1, argv + argc)) {
    const std::string name = std::filesystem::path(path).stem();
    raykiln::test::add_benchmark(name + "/raykiln", path, raykiln::test::raykiln_seconds);
    raykiln::test::add_benchmark(name + "/embree", path, raykiln::test::embree_seconds);
  }
  benchmark::RunSpecifiedBenchmarks();
}
