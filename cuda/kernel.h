#pragma once

#include <vector>

#include "raykiln/transport/kernel.h"

namespace raykiln {

/// Runs the kernel on the current GPU, and waits for it.
void launch_on_gpu(const Kernel& kernel, uint32_t block_size);

/// How many of the kernel's threads the current GPU runs at once.
uint32_t resident_threads(const SceneConstants& scene, uint32_t block_size);

/// The architectures that the kernel was compiled for, rising: 90 is sm_90. The last has PTX too.
std::vector<int> compiled_architectures();

}  // namespace raykiln
