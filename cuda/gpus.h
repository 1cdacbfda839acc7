#pragma once

#include <memory>
#include <string>
#include <vector>

#include "host/backend/backend.h"
#include "host/backend/built_scene.h"
#include "host/backend/tuning.h"

// All that the rest of the program sees of CUDA. A build without it links absent.cpp instead.

namespace raykiln {

struct Gpu {
  int index;
  std::string description;
  std::string uuid{};  ///< Its bytes.
};

struct GpuList {
  std::vector<Gpu> gpus;  ///< Those that this build has code for.
  std::string problem;    ///< Why others, or all, are missing.
  bool has_driver = false;
};

GpuList find_gpus();

/// Such as "CUDA 13.0 for sm_80, sm_90".
std::string describe_cuda_build();

/// Starts the GPU. Throws `MachineError` if that fails, as when another program has it to itself.
uint64_t free_gpu_bytes(int gpu_index);

/// What the threads' stacks take on that GPU, under one of the `Tracers`.
uint64_t stack_bytes(int gpu_index, uint32_t tracer);

/// One for each of the tuning's streams. Throws `MachineError` if a CUDA call fails, and
/// `TooLargeForGpu` before it allocates anything there.
Backends make_cuda_backends(int gpu_index, const std::shared_ptr<const BuiltScene>& scene,
                            const ImageSettings& image, const Tuning& tuning);

}  // namespace raykiln
