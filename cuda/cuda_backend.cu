#include "cuda/check.h"
#include "cuda/gpus.h"
#include "cuda/launch_plan.h"
#include "cuda/thrust_backend.h"

namespace raykiln {
namespace {

struct GpuLauncher {
  int gpu_index;
  LaunchPlan light, layers;

  /// CUDA keeps a current GPU for each host thread.
  void select() const { RAYKILN_CUDA_CHECK(cudaSetDevice(gpu_index)); }
  void try_to_select() const noexcept { static_cast<void>(cudaSetDevice(gpu_index)); }

  [[nodiscard]] LaunchSlots launch_slots() const { return light.launch_slots(); }

  [[nodiscard]] uint64_t free_bytes() const { return free_gpu_bytes(gpu_index); }
  [[nodiscard]] uint64_t stack_bytes() const {
    return std::max(light.stack_bytes(), layers.stack_bytes());
  }

  void launch(const Kernel& kernel) const {
    (kernel.launch.pass == Pass::light ? light : layers).launch(kernel);
    RAYKILN_CUDA_CHECK(cudaDeviceSynchronize());
  }
};

}  // namespace

std::unique_ptr<Backend> make_cuda_backend(int gpu_index, const HostScene& scene,
                                           const ImageSettings& image, const Tuning& tuning) {
  RAYKILN_CUDA_CHECK(cudaSetDevice(gpu_index));
  const GpuLauncher launcher{
      gpu_index, {scene.constants.tracer, tuning}, {Tracers::tag_of<SurfaceTracer>(), tuning}};
  auto backend = std::make_unique<ThrustBackend<GpuLauncher>>(scene, image, tuning, launcher);
  // CUDA loads each kernel at its first use. One sample now keeps that out of the render's time.
  Rgb mean{};
  backend->trace({Tile{.left = 0, .width = 1, .top = 0, .skipped = 0, .pixels = 1}, {0, 1}}, {});
  backend->read_means(1, {&mean, 1});
  return backend;
}

}  // namespace raykiln
