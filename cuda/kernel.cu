#include "cuda/kernel.h"
#include "physics/transport/warp_scheduler.h"

namespace raykiln {

struct GpuWarp {
  static constexpr uint32_t size = warp_size;
  static constexpr uint32_t all_lanes = ~0U;

  __device__ static uint32_t lane() { return threadIdx.x % size; }
  __device__ static uint32_t lower_lanes() {
    uint32_t lanes;
    asm("mov.u32 %0, %%lanemask_lt;" : "=r"(lanes));
    return lanes;
  }
  __device__ static uint32_t ballot(bool yes) { return __ballot_sync(all_lanes, yes); }
  __device__ static uint32_t active_lanes() { return __activemask(); }
  __device__ static void sync() { __syncwarp(); }
  __device__ static uint32_t claim(uint32_t& counter, uint32_t count) {
    return __shfl_sync(all_lanes, lane() == 0 ? atomicAdd(&counter, count) : 0, 0);
  }
  __device__ static void add(uint64_t& total, uint32_t count) {
    atomicAdd(reinterpret_cast<unsigned long long*>(&total), count);
  }
};

template <class Tracer>
constexpr uint32_t register_budget =
    std::same_as<typename Tracer::Features, SphereFeatures>     ? 64
    : std::derived_from<typename Tracer::Features, AllFeatures> ? 128
                                                                : 96;

/// The warps that fill a multiprocessor's 65,536 registers, which come in four banks.
template <class Tracer>
constexpr uint32_t resident_warps = 65536 / (4 * warp_size * register_budget<Tracer>)*4;

template <class Tracer>
__global__ void __launch_bounds__(resident_warps<Tracer>* warp_size, 1)
    trace_samples(const __grid_constant__ Kernel kernel) {
  using Pool = PathPool<SlotFor<Tracer>>;
  extern __shared__ uint4 pools[];
  uint32_t address = __cvta_generic_to_shared(pools) +
                     threadIdx.x / warp_size * Pool::bytes_for(kernel.schedule.pool_size);
  asm volatile("" : "+r"(address));  // Or nvcc would work it out again at each use.
  WarpScheduler<Tracer, GpuWarp>::run(kernel, {},
                                      *static_cast<Pool*>(__cvta_shared_to_generic(address)));
}

namespace {

template <class... Each>
CompiledKernel compiled_kernel(uint32_t tracer, TypeList<Each...> /*tracers*/) {
  return std::array{CompiledKernel{reinterpret_cast<const void*>(&trace_samples<Each>),
                                   resident_warps<Each>, &PathPool<SlotFor<Each>>::bytes_for}...}
      .at(tracer);
}

}  // namespace

CompiledKernel compiled_kernel(uint32_t tracer) { return compiled_kernel(tracer, Tracers{}); }

std::vector<int> compiled_architectures() {
  std::vector<int> architectures{__CUDA_ARCH_LIST__};
  for (int& architecture : architectures) architecture /= 10;
  return architectures;
}

}  // namespace raykiln
