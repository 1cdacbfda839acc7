#pragma once

/// Marks a function that both the host and the GPU run.
#ifdef __CUDACC__
#define RAYKILN_HD __host__ __device__
#else
#define RAYKILN_HD
#endif

/// Keeps a function from being copied into its callers. On the host, it absorbs all that it calls.
#ifdef __CUDACC__
#define RAYKILN_OUT_OF_LINE __noinline__
#elif defined(__SANITIZE_ADDRESS__)  // Instrumenting all those copies would take minutes.
#define RAYKILN_OUT_OF_LINE [[gnu::noinline]]
#else
#define RAYKILN_OUT_OF_LINE [[gnu::noinline, gnu::flatten]]
#endif
