#pragma once

#include <cuda_runtime_api.h>

namespace raykiln {

/// Throws `MachineError` unless the status is success.
void check_cuda(cudaError_t status, const char* call, const char* file, int line);

}  // namespace raykiln

/// Runs a CUDA call. If it fails, the error names the call and its line.
#define RAYKILN_CUDA_CHECK(call) ::raykiln::check_cuda(call, #call, __FILE__, __LINE__)
