#include "cuda/check.h"
#include "cuda/gpus.h"
#include "cuda/kernel.h"
#include "cuda/thrust_backend.h"

namespace raykiln {
namespace {

struct GpuLauncher {
  int gpu_index;
  uint32_t block_size;

  /// CUDA keeps a current GPU for each host thread.
  void select() const { RAYKILN_CUDA_CHECK(cudaSetDevice(gpu_index)); }
  void try_to_select() const noexcept { static_cast<void>(cudaSetDevice(gpu_index)); }

  [[nodiscard]] uint32_t resident_threads(const SceneConstants& scene) const {
    return raykiln::resident_threads(scene, block_size);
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

std::unique_ptr<Backend> make_cuda_backend(int gpu_index, const HostScene& scene,
                                           const ImageSettings& image, const Tuning& tuning) {
  auto backend = std::make_unique<ThrustBackend<GpuLauncher>>(
      scene, image, tuning, GpuLauncher{gpu_index, tuning.block_size});
  // CUDA loads each kernel at its first use. One sample now keeps that out of the render's time.
  Rgb mean{};
  backend->trace({Tile{.left = 0, .width = 1, .top = 0, .skipped = 0, .pixels = 1}, {0, 1}}, {});
  backend->read_means(1, {&mean, 1});
  return backend;
}

}  // namespace raykiln
