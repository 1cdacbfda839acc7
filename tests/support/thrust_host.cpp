#include "tests/support/every_backend.h"

#if __has_include(<thrust/device_vector.h>)

#include "cuda/thrust_backend.h"
#include "host/backend/flatten.h"
#include "host/backend/reference.h"

namespace raykiln::test {
namespace {

/// Runs whole blocks, as a GPU does, so the threads past the last are there too.
struct LoopLauncher {
  uint32_t block_size;

  static void select() {}
  static void try_to_select() {}

  static uint32_t resident_threads(const SceneConstants& /*scene*/) { return 256; }

  static uint64_t free_bytes() { return thrust_host_memory; }

  void launch(const Kernel& kernel) const {
    run_on_host(kernel, divide_rounding_up(kernel.threads(), block_size) * block_size);
  }
};

}  // namespace

std::unique_ptr<Backend> make_thrust_host_backend(const SceneDescription& scene,
                                                  const Tuning& tuning) {
  return std::make_unique<ThrustBackend<LoopLauncher>>(
      flatten_for_kernel(scene, tuning), scene.image, tuning, LoopLauncher{tuning.block_size});
}

}  // namespace raykiln::test

#else

std::unique_ptr<raykiln::Backend> raykiln::test::make_thrust_host_backend(const SceneDescription&,
                                                                          const Tuning&) {
  return nullptr;
}

#endif
