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
  static void reserve(size_t /*bytes*/) {}
  static void upload(void* to, const void* from, size_t bytes) {
    if (bytes > 0) std::memcpy(to, from, bytes);
  }
  static void download(void* to, const void* from, size_t bytes) { upload(to, from, bytes); }
  static void wait() {}
};

}  // namespace

DeviceScene build_on_thrust_host(const SceneDescription& scene, const Tuning& tuning) {
  const auto built = std::make_shared<BuiltScene>(flatten_for_kernel(scene, tuning));
  return {built,
          only(std::make_unique<ThrustBackend<LoopLauncher>>(
              std::make_shared<UploadedScene>(built), true, scene.image, tuning, LoopLauncher{}))};
}

}  // namespace raykiln::test

#else

raykiln::DeviceScene raykiln::test::build_on_thrust_host(const SceneDescription&, const Tuning&) {
  return {};
}

#endif
