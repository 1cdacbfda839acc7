#include "cuda/launch_plan.h"

#include "cuda/check.h"
#include "host/input/error.h"
#include "physics/transport/warp.h"

namespace raykiln {
namespace {

uint32_t gpu_attribute(cudaDeviceAttr which) {
  int device = 0;
  int value = 0;
  RAYKILN_CUDA_CHECK(cudaGetDevice(&device));
  RAYKILN_CUDA_CHECK(cudaDeviceGetAttribute(&value, which, device));
  return static_cast<uint32_t>(value);
}

std::vector<uint32_t> given_or(uint32_t given, std::vector<uint32_t> choices) {
  return given != 0 ? std::vector{given} : std::move(choices);
}

}  // namespace

LaunchPlan::LaunchPlan(uint32_t tracer, const Tuning& tuning) : kernel_(compiled_kernel(tracer)) {
  RAYKILN_CUDA_CHECK(cudaFuncSetAttribute(
      kernel_.entry, cudaFuncAttributeMaxDynamicSharedMemorySize,
      static_cast<int>(gpu_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin))));
  // Shared memory takes its room from the first-level cache. This leaves 60 KB of that on Hopper.
  constexpr int shared_percent = 85;
  RAYKILN_CUDA_CHECK(cudaFuncSetAttribute(
      kernel_.entry, cudaFuncAttributePreferredSharedMemoryCarveout, shared_percent));
  shape_ = choose_shape(tuning);

  const uint32_t multiprocessors = gpu_attribute(cudaDevAttrMultiProcessorCount);
  resident_blocks_ = multiprocessors * shape_.resident_blocks;
  const uint32_t threads = resident_blocks_ * shape_.block_size;
  // Launches grow while they are quick, and sky promises nothing about what is below it. Where a
  // display's watchdog would end a launch of seconds, each stays at a few groups for each thread.
  constexpr uint32_t groups_under_watchdog = 8;
  slots_ = {.least = threads * tuning.schedule.groups_per_thread,
            .most = gpu_attribute(cudaDevAttrKernelExecTimeout) != 0
                        ? threads * groups_under_watchdog
                        : ~0U};

  cudaFuncAttributes attributes{};
  RAYKILN_CUDA_CHECK(cudaFuncGetAttributes(&attributes, kernel_.entry));
  stack_bytes_ = attributes.localSizeBytes * multiprocessors *
                 gpu_attribute(cudaDevAttrMaxThreadsPerMultiProcessor);
}

void LaunchPlan::launch(Kernel kernel, cudaStream_t stream) const {
  kernel.schedule.pool_size = shape_.pool_size;
  // The warps claim work until there is none, so more of them than the GPU holds would only wait.
  const uint32_t wanted = divide_rounding_up(kernel.launch.slots(),
                                             shape_.block_size * kernel.schedule.groups_per_thread);
  std::array<void*, 1> arguments{&kernel};
  RAYKILN_CUDA_CHECK(cudaLaunchKernel(kernel_.entry, std::min(wanted, resident_blocks_),
                                      shape_.block_size, arguments.data(), shared_bytes(shape_),
                                      stream));
}

uint32_t LaunchPlan::Shape::resident_warps() const {
  return resident_blocks * block_size / warp_size;
}

/// Larger pools fill more lanes, but are not worth many resident warps. Smaller blocks end sooner,
/// but some GPUs hold only 16 of them.
LaunchPlan::Shape LaunchPlan::choose_shape(const Tuning& tuning) const {
  Shape fullest;
  for (const uint32_t pool_size : given_or(tuning.schedule.pool_size, {64, 56, 48, 40})) {
    for (const uint32_t block_size : given_or(tuning.block_size, {32, 64, 128})) {
      const Shape shape = measure(block_size, pool_size);
      if (shape.resident_warps() >= kernel_.resident_warps * 7 / 8) return shape;
      if (shape.resident_warps() > fullest.resident_warps()) fullest = shape;
    }
  }
  if (fullest.resident_blocks == 0)
    throw InputError("--block-size, --pool-size: this GPU has too little shared memory for both");
  return fullest;
}

LaunchPlan::Shape LaunchPlan::measure(uint32_t block_size, uint32_t pool_size) const {
  Shape shape{block_size, pool_size};
  if (shared_bytes(shape) > gpu_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin)) return shape;
  int blocks = 0;
  RAYKILN_CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      &blocks, kernel_.entry, static_cast<int>(block_size), shared_bytes(shape)));
  shape.resident_blocks = static_cast<uint32_t>(blocks);
  return shape;
}

uint32_t LaunchPlan::shared_bytes(Shape shape) const {
  return shape.block_size / warp_size * kernel_.pool_bytes(shape.pool_size);
}

}  // namespace raykiln
