#include "cuda/gpu_memory.h"

#include "host/input/error.h"

namespace raykiln {

void require_gpu_memory(uint64_t needed_bytes, uint64_t free_bytes) {
  needed_bytes += uint64_t{64} << 20;  // For the kernels themselves, and the allocator's rounding.
  if (needed_bytes > free_bytes) {
    throw TooLargeForGpu("the render needs {} bytes of GPU memory, but {} are free", needed_bytes,
                         free_bytes);
  }
}

}  // namespace raykiln
