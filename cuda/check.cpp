#include "cuda/check.h"

#include <filesystem>

#include "host/input/error.h"

namespace raykiln {

void check_cuda(cudaError_t status, const char* call, const char* file, int line) {
  if (status == cudaSuccess) return;
  // Clears the error, which Thrust would otherwise report again from an unrelated call.
  static_cast<void>(cudaGetLastError());
  throw MachineError("{} failed at {}:{}: {}{}", call,
                     std::filesystem::path(file).filename().string(), line,
                     cudaGetErrorString(status),
                     status == cudaErrorLaunchTimeout ? "; try --launch-groups 16384" : "");
}

}  // namespace raykiln
