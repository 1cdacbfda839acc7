// Times the `cpu` back end's BVH build against Embree's: SCENE=FILE raykiln-build-bench

#include <benchmark/benchmark.h>

#include "host/cpu/cpu_backend.h"
#include "host/load/read_scene.h"
#include "host/system/stopwatch.h"
#include "tests/embree/embree_scene.h"

namespace raykiln::test {
namespace {

/// All that stands between a loaded scene and its first ray.
double raykiln_seconds(const char* path) {
  SceneDescription scene = read_scene(path);
  const Stopwatch watch;
  const DeviceScene held = build_on_cpu(std::move(scene));
  return watch.seconds();
}

double embree_seconds(const char* path) {
  EmbreeScene embree(read_scene(path));
  const Stopwatch watch;
  embree.build();
  return watch.seconds();
}

void build(benchmark::State& state, double (*seconds)(const char*)) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe)
  const char* const path = std::getenv("SCENE");
  if (path == nullptr) state.SkipWithError("set SCENE to a scene file");
  while (state.KeepRunning()) state.SetIterationTime(seconds(path));
}

BENCHMARK_CAPTURE(build, raykiln, raykiln_seconds)
    ->UseManualTime()
    ->Iterations(7)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(build, embree, embree_seconds)
    ->UseManualTime()
    ->Iterations(7)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace raykiln::test
