#pragma once

#include <cuda_runtime_api.h>

#include "cuda/kernel.h"
#include "host/backend/backend.h"
#include "host/backend/tuning.h"

namespace raykiln {

/// How one tracer's kernel is launched on the current GPU.
class LaunchPlan {
 public:
  /// Chooses the sizes of blocks and pools that the tuning leaves open. Throws `InputError` if the
  /// GPU has no room for the others.
  LaunchPlan(uint32_t tracer, const Tuning& tuning);

  [[nodiscard]] LaunchSlots launch_slots() const { return slots_; }

  /// What the first launch takes for the threads' stacks.
  [[nodiscard]] uint64_t stack_bytes() const { return stack_bytes_; }

  /// Does not wait for the kernel.
  void launch(Kernel kernel, cudaStream_t stream) const;

 private:
  struct Shape {
    uint32_t block_size = 0, pool_size = 0;
    uint32_t resident_blocks = 0;  ///< On one multiprocessor.

    [[nodiscard]] uint32_t resident_warps() const;
  };

  [[nodiscard]] Shape choose_shape(const Tuning& tuning) const;
  [[nodiscard]] Shape measure(uint32_t block_size, uint32_t pool_size) const;
  [[nodiscard]] uint32_t shared_bytes(Shape shape) const;

  CompiledKernel kernel_;
  Shape shape_;
  uint32_t resident_blocks_;
  LaunchSlots slots_;
  uint64_t stack_bytes_;
};

}  // namespace raykiln
