#include "tests/support/every_backend.h"

#if __has_include(<thrust/device_vector.h>)

#include <cstring>

#include "cuda/thrust_backend.h"
#include "host/backend/flatten.h"
#include "host/backend/reference.h"

namespace raykiln::test {
namespace {

struct LoopLauncher {
  static void select() {}
  static void try_to_select() {}

  static LaunchSlots launch_slots() { return {.least = 1024, .most = ~0U}; }

  static auto policy() { return thrust::device; }
  static void launch(const Kernel& kernel) { run_on_host(kernel); }
  static void copy(void* to, const void* from, size_t bytes) { std::memcpy(to, from, bytes); }
};

}  // namespace

std::unique_ptr<Backend> make_thrust_host_backend(const SceneDescription& scene,
                                                  const Tuning& tuning) {
  using LoopBackend = ThrustBackend<LoopLauncher>;
  return std::make_unique<LoopBackend>(LoopBackend::upload(flatten_for_kernel(scene, tuning)),
                                       scene.image, tuning, LoopLauncher{});
}

}  // namespace raykiln::test

#else

std::unique_ptr<raykiln::Backend> raykiln::test::make_thrust_host_backend(const SceneDescription&,
                                                                          const Tuning&) {
  return nullptr;
}

#endif
