#pragma once

/// Marks an inline function that both the host and the GPU run. nvcc must not choose to call it, as
/// that would move its arguments and the caller's registers to memory.
#ifdef __CUDACC__
#define RAYKILN_HD __host__ __device__ __forceinline__
#else
#define RAYKILN_HD inline
#endif

/// Keeps a function from being copied into its callers on the host, and lets it absorb all that it
/// calls.
#ifdef __CUDACC__
#define RAYKILN_OUT_OF_LINE
#elif defined(__SANITIZE_ADDRESS__)  // Instrumenting all those copies would take minutes.
#define RAYKILN_OUT_OF_LINE [[gnu::noinline]]
#else
#define RAYKILN_OUT_OF_LINE [[gnu::noinline, gnu::flatten]]
#endif

/// In place of `RAYKILN_HD`, for a large function that is so seldom used that even a GPU should
/// call it.
#ifdef __CUDACC__
#define RAYKILN_HD_CALLED __host__ __device__ __noinline__
#else
#define RAYKILN_HD_CALLED RAYKILN_OUT_OF_LINE
#endif

/// Lets a template for both sides be given code that only the host can run.
#ifdef __CUDACC__
#define RAYKILN_EITHER_SIDE _Pragma("nv_exec_check_disable")
#else
#define RAYKILN_EITHER_SIDE
#endif

/// For a short loop. Unrolled, it would have a warp run both the long body and the remainder.
#ifdef __CUDA_ARCH__
#define RAYKILN_KEEP_ROLLED _Pragma("unroll 1")
#else
#define RAYKILN_KEEP_ROLLED
#endif
