#pragma once

/// Marks a function that both the host and the GPU run.
#ifdef __CUDACC__
#define RAYKILN_HD __host__ __device__
#else
#define RAYKILN_HD
#endif

/// Keeps a long and rarely needed function from being copied into every caller.
#ifdef __CUDACC__
#define RAYKILN_OUT_OF_LINE __noinline__
#else
#define RAYKILN_OUT_OF_LINE [[gnu::noinline, gnu::flatten]]
#endif
