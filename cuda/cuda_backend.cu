#include "cuda/check.h"
#include "cuda/gpu_memory.h"
#include "cuda/gpus.h"
#include "cuda/launch_queue.h"
#include "cuda/thrust_backend.h"

namespace raykiln {
namespace {

struct GpuLauncher : LaunchQueue {
  int gpu_index;
  LaunchPlan light, layers;

  /// CUDA keeps a current GPU for each host thread.
  void select() const { RAYKILN_CUDA_CHECK(cudaSetDevice(gpu_index)); }
  void try_to_select() const noexcept { static_cast<void>(cudaSetDevice(gpu_index)); }

  [[nodiscard]] LaunchSlots launch_slots() const { return light.launch_slots(); }

  [[nodiscard]] auto policy() const { return thrust::cuda::par_nosync.on(stream()); }

  void launch(const Kernel& kernel) const {
    LaunchQueue::launch(kernel.launch.pass == Pass::light ? light : layers, kernel);
  }
};

using GpuBackend = ThrustBackend<GpuLauncher>;

}  // namespace

Backends make_cuda_backends(int gpu_index, const std::shared_ptr<const BuiltScene>& scene,
                            const ImageSettings& image, const Tuning& tuning) {
  const uint64_t free_bytes = free_gpu_bytes(gpu_index);
  const LaunchPlan light(scene->constants.tracer, tuning);
  const LaunchPlan layers(Tracers::tag_of<SurfaceTracer>(), tuning);
  require_gpu_memory(bytes_of(*scene) + tuning.buffer_bytes(image) +
                         std::max(light.stack_bytes(), layers.stack_bytes()),
                     free_bytes);
  const auto uploaded = std::make_shared<UploadedScene>(scene);
  Backends backends;
  while (backends.size() < tuning.streams) {
    backends.push_back(std::make_unique<GpuBackend>(uploaded, backends.empty(), image, tuning,
                                                    GpuLauncher{{}, gpu_index, light, layers}));
  }
  RAYKILN_CUDA_CHECK(cudaDeviceSynchronize());  // The queues do not wait for the default stream.
  // CUDA loads each kernel at its first use. One sample now keeps that out of the render's time.
  Work first{scene->constants, {}, 1};
  first.launches.push_back({{.left = 0, .width = 1, .top = 0, .skipped = 0, .pixels = 1}, {0, 1}});
  first.development.emplace().samples = 1;
  Rgb pixel{};
  backends.front()->run(first, reinterpret_cast<char*>(&pixel));
  return backends;
}

}  // namespace raykiln
