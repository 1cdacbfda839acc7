#pragma once

/// Marks a function that both the host and the GPU run.
#ifdef __CUDACC__
#define RAYKILN_HD __host__ __device__
#else
#define RAYKILN_HD
#endif
