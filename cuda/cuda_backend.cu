#include "cuda/check.h"
#include "cuda/gpus.h"
#include "cuda/kernel.h"
#include "cuda/thrust_backend.h"

namespace raykiln {
namespace {

struct GpuLauncher {
  uint32_t block_size;

  [[nodiscard]] uint32_t resident_threads(uint32_t tracer) const {
    return raykiln::resident_threads(tracer, block_size);
  }
  /// Less what the first launch takes for the threads' stacks, and the allocator for rounding up.
  static uint64_t free_bytes() {
    constexpr size_t reserve = size_t{512} << 20;
    size_t free = 0;
    size_t total = 0;
    RAYKILN_CUDA_CHECK(cudaMemGetInfo(&free, &total));
    return free - std::min(free, reserve);
  }

  void launch(const Kernel& kernel) const { launch_on_gpu(kernel, block_size); }
};

}  // namespace

std::unique_ptr<Backend> make_cuda_backend(int gpu_index, SceneDescription scene,
                                           const Tuning& tuning) {
  RAYKILN_CUDA_CHECK(cudaSetDevice(gpu_index));
  auto backend = std::make_unique<ThrustBackend<GpuLauncher>>(std::move(scene), tuning,
                                                              GpuLauncher{tuning.block_size});
  // CUDA loads each kernel at its first use. One sample now keeps that out of the render's time.
  Rgb mean{};
  backend->start_tile({0, 0, 1, 1});
  backend->add_samples({0, 1});
  backend->resolve(1, {&mean, 1});
  return backend;
}

}  // namespace raykiln
