#include "cuda/gpus.h"

#include <cuda_runtime_api.h>
#include <fmt/ranges.h>

#include "cuda/check.h"
#include "cuda/compatibility.h"
#include "cuda/launch_plan.h"
#include "host/input/error.h"

namespace raykiln {
namespace {

std::string version_name(int version) {
  return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

/// The runtime says "driver version is insufficient" when there is no driver at all.
std::string explain(cudaError_t status, int driver) {
  if (driver == 0) return "no NVIDIA driver is installed (libcuda.so.1 does not load)";
  if (status == cudaErrorInsufficientDriver) {
    return fmt::format("the NVIDIA driver is too old: it supports CUDA {}, but this build needs {}",
                       version_name(driver), oldest_driver(CUDART_VERSION / 1000));
  }
  if (status == cudaErrorNoDevice)
    return "the NVIDIA driver sees no GPU; is CUDA_VISIBLE_DEVICES set?";
  return cudaGetErrorString(status);
}

}  // namespace

std::string describe_cuda_build() {
  return fmt::format("CUDA {} for sm_{}", version_name(CUDART_VERSION),
                     fmt::join(compiled_architectures(), ", sm_"));
}

uint64_t free_gpu_bytes(int gpu_index) {
  size_t free = 0;
  size_t total = 0;
  RAYKILN_CUDA_CHECK(cudaSetDevice(gpu_index));
  RAYKILN_CUDA_CHECK(cudaMemGetInfo(&free, &total));
  return free;
}

uint64_t stack_bytes(int gpu_index, uint32_t tracer) {
  RAYKILN_CUDA_CHECK(cudaSetDevice(gpu_index));
  return LaunchPlan(tracer, {}).stack_bytes();
}

GpuList find_gpus() {
  int driver = 0;
  RAYKILN_CUDA_CHECK(cudaDriverGetVersion(&driver));
  int count = 0;
  if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess) {
    return {{}, explain(status, driver), driver != 0};
  }
  GpuList list{{}, {}, true};
  for (int index = 0; index < count; ++index) {
    cudaDeviceProp gpu{};
    RAYKILN_CUDA_CHECK(cudaGetDeviceProperties(&gpu, index));
    const int architecture = 10 * gpu.major + gpu.minor;
    const std::string description =
        fmt::format("{}, sm_{}, {} MiB", &gpu.name[0], architecture, gpu.totalGlobalMem >> 20);
    // Asking the runtime instead would cost a context on every GPU.
    if (has_code_for(architecture, compiled_architectures(), RAYKILN_CUDA_ARCHITECTURES)) {
      list.gpus.push_back({index, description, {&gpu.uuid.bytes[0], sizeof gpu.uuid.bytes}});
    } else {
      list.problem = fmt::format("GPU {} ({}) cannot run this build, which has {}", index,
                                 description, describe_cuda_build());
    }
  }
  return list;
}

}  // namespace raykiln
