#pragma once

#include <span>
#include <string>
#include <string_view>

// Which GPUs and drivers a build can use. This needs no CUDA, so every build tests it.

namespace raykiln {

/// Architectures are numbers such as 90 for sm_90. `compiled` is nvcc's own rising list, and
/// `asked` is CMake's, such as "80-real,90" or "native", which tells machine code from PTX.
bool has_code_for(int architecture, std::span<const int> compiled, std::string_view asked);

/// For a major version of CUDA, such as "driver 525 or newer (CUDA 12.0)".
std::string oldest_driver(int cuda);

}  // namespace raykiln
