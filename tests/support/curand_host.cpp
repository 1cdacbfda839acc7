#include "tests/support/curand_host.h"

#ifdef RAYKILN_HAS_CUDA
#include <cuda_runtime.h>
#define QUALIFIERS static inline
#include <curand_kernel.h>
#endif

namespace raykiln::test {

std::optional<uint32_t> curand_first_word([[maybe_unused]] uint64_t seed,
                                          [[maybe_unused]] uint64_t subsequence) {
#ifdef RAYKILN_HAS_CUDA
  curandStatePhilox4_32_10_t state;
  curand_init(seed, subsequence, 0, &state);
  return curand4(&state).x;
#else
  return std::nullopt;
#endif
}

}  // namespace raykiln::test
