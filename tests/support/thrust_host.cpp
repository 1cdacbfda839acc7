#include "tests/support/every_backend.h"

#if __has_include(<thrust/device_vector.h>)

#include "cuda/thrust_backend.h"
#include "host/backend/flatten.h"
#include "host/backend/reference.h"

namespace raykiln::test {
namespace {

struct LoopLauncher {
  static void select() {}
  static void try_to_select() {}

  static LaunchSlots launch_slots() { return {.least = 1024, .most = ~0U}; }
  static uint64_t stack_bytes() { return 0; }
  static uint64_t free_bytes() { return thrust_host_memory; }

  static void launch(const Kernel& kernel) { run_on_host(kernel); }
};

}  // namespace

std::unique_ptr<Backend> make_thrust_host_backend(const SceneDescription& scene,
                                                  const Tuning& tuning) {
  return std::make_unique<ThrustBackend<LoopLauncher>>(flatten_for_kernel(scene, tuning),
                                                       scene.image, tuning, LoopLauncher{});
}

}  // namespace raykiln::test

#else

std::unique_ptr<raykiln::Backend> raykiln::test::make_thrust_host_backend(const SceneDescription&,
                                                                          const Tuning&) {
  return nullptr;
}

#endif
