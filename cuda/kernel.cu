#include "cuda/check.h"
#include "cuda/kernel.h"
#include "host/backend/tuning.h"

namespace raykiln {

struct Ballot {
  __device__ uint32_t operator()(bool yes) const { return __popc(__ballot_sync(~0U, yes)); }
};

// Four of the largest blocks on a multiprocessor leave each thread 64 registers.
__global__ void __launch_bounds__(Tuning::max_block_size, 4)
    trace_paths(const __grid_constant__ Kernel kernel) {
  kernel.run(blockIdx.x * blockDim.x + threadIdx.x, Ballot{});
}

void launch_on_gpu(const Kernel& kernel, uint32_t block_size) {
  trace_paths<<<divide_rounding_up(kernel.threads(), block_size), block_size>>>(kernel);
  RAYKILN_CUDA_CHECK(cudaGetLastError());
  RAYKILN_CUDA_CHECK(cudaDeviceSynchronize());
}

uint32_t resident_threads(uint32_t block_size) {
  int device = 0;
  int multiprocessors = 0;
  int blocks = 0;
  RAYKILN_CUDA_CHECK(cudaGetDevice(&device));
  RAYKILN_CUDA_CHECK(
      cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
  RAYKILN_CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      &blocks, trace_paths, static_cast<int>(block_size), 0));
  return static_cast<uint32_t>(multiprocessors * blocks) * block_size;
}

std::vector<int> compiled_architectures() {
  std::vector<int> architectures{__CUDA_ARCH_LIST__};
  for (int& architecture : architectures) architecture /= 10;
  return architectures;
}

}  // namespace raykiln
