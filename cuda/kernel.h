#pragma once

#include <cstdint>
#include <vector>

namespace raykiln {

/// The kernel as it was compiled for one tracer. Its one parameter is a `Kernel`.
struct CompiledKernel {
  const void* entry;
  uint32_t resident_warps;  ///< That its budget of registers allows on a multiprocessor.
  uint32_t (*pool_bytes)(uint32_t pool_size);  ///< The shared memory of one warp.
};

/// By the tracer's tag among `Tracers`.
CompiledKernel compiled_kernel(uint32_t tracer);

/// The architectures that the kernel was compiled for, rising: 90 is sm_90.
std::vector<int> compiled_architectures();

}  // namespace raykiln
