#include "cuda/check.h"
#include "cuda/kernel.h"
#include "host/backend/tuning.h"

namespace raykiln {

struct Ballot {
  __device__ uint32_t operator()(bool yes) const { return __popc(__ballot_sync(~0U, yes)); }
};

/// Four of the largest blocks on a multiprocessor leave each thread 64 registers, and two 128.
template <class Tracer>
constexpr int resident_blocks =
    requires { requires Tracer::repertoire == Repertoire::spheres; } ? 4 : 2;

template <class Tracer>
__global__ void __launch_bounds__(Tuning::max_block_size, resident_blocks<Tracer>)
    trace_samples(const __grid_constant__ Kernel kernel) {
  kernel.run<Tracer>(blockIdx.x * blockDim.x + threadIdx.x, Ballot{});
}

namespace {

using EntryPoint = void (*)(Kernel);

template <class... Each>
EntryPoint entry_point(uint32_t tracer, TypeList<Each...> /*tracers*/) {
  return std::array<EntryPoint, sizeof...(Each)>{trace_samples<Each>...}.at(tracer);
}

}  // namespace

void launch_on_gpu(const Kernel& kernel, uint32_t block_size) {
  const EntryPoint entry = entry_point(kernel.tracer(), Tracers{});
  const size_t shared_bytes = size_t{block_size} * kernel.scene.constants.shared_bytes_per_thread;
  entry<<<divide_rounding_up(kernel.threads(), block_size), block_size, shared_bytes>>>(kernel);
  RAYKILN_CUDA_CHECK(cudaGetLastError());
  RAYKILN_CUDA_CHECK(cudaDeviceSynchronize());
}

uint32_t resident_threads(const SceneConstants& scene, uint32_t block_size) {
  int device = 0;
  int multiprocessors = 0;
  int blocks = 0;
  RAYKILN_CUDA_CHECK(cudaGetDevice(&device));
  RAYKILN_CUDA_CHECK(
      cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
  RAYKILN_CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      &blocks, entry_point(scene.tracer, Tracers{}), static_cast<int>(block_size),
      size_t{block_size} * scene.shared_bytes_per_thread));
  return static_cast<uint32_t>(multiprocessors * blocks) * block_size;
}

std::vector<int> compiled_architectures() {
  std::vector<int> architectures{__CUDA_ARCH_LIST__};
  for (int& architecture : architectures) architecture /= 10;
  return architectures;
}

}  // namespace raykiln
