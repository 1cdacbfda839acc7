#pragma once

#include <cstdint>

namespace raykiln {

/// Throws `TooLargeForGpu` with both figures. It is not inline because nvcc cannot compile fmt.
void require_gpu_memory(uint64_t needed_bytes, uint64_t free_bytes);

}  // namespace raykiln
