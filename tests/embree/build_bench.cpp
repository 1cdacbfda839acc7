// Times the `cpu` back end's BVH build against Embree's, and what a session spares of it:
// SCENE=FILE raykiln-build-bench

#include <benchmark/benchmark.h>

#include "host/cpu/cpu_backend.h"
#include "host/load/read_scene.h"
#include "host/system/stopwatch.h"
#include "raykiln/session.h"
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

/// Another view of the scene, to the end of its first pixel; and then with 1,000 particles moved.
void session(benchmark::State& state) {
  const char* const path = std::getenv("SCENE");  // NOLINT(concurrency-mt-unsafe)
  if (path == nullptr) {
    state.SkipWithError("set SCENE to a scene file");
    return;
  }
  const bool moves = state.range(0) != 0;
  std::vector<float> positions(3000);
  std::ranges::generate(positions,
                        [i = 0U]() mutable { return static_cast<float>(hash(++i) % 1000) / 1000; });
  Scene scene = Scene::load(path, {.spp = 1});
  const ParticlesId id = scene.add(Particles{.positions = positions, .movable = moves});
  Session session(std::move(scene), {.device = "cpu"});
  for (double x = 1; state.KeepRunning(); ++x) {
    if (moves) session.move(id, positions);
    session.set({.from = {{std::cos(x), 3, 7}}});
    benchmark::DoNotOptimize(session.render({.crop = Rect{0, 0, 1, 1}}));
  }
}

BENCHMARK(session)->ArgName("moves")->DenseRange(0, 1)->UseRealTime()->Iterations(20)->Unit(
    benchmark::kMillisecond);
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
