#include "cuda/gpus.h"
#include "host/input/error.h"

namespace raykiln {

GpuList find_gpus() {
  return {{}, "this build has no CUDA back end; build again with nvcc 12 or newer on the PATH"};
}

std::string describe_cuda_build() { return "without CUDA"; }

uint64_t free_gpu_bytes(int /*gpu_index*/) { return 0; }

uint64_t stack_bytes(int /*gpu_index*/, uint32_t /*tracer*/) { return 0; }

Backends make_cuda_backends(int /*gpu_index*/, const std::shared_ptr<const BuiltScene>& /*scene*/,
                            const ImageSettings& /*image*/, const Tuning& /*tuning*/) {
  throw MachineError("cannot use cuda: {}", find_gpus().problem);
}

}  // namespace raykiln
