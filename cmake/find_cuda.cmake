# Sets RAYKILN_HAS_CUDA and, unless they are given, the architectures to build for.

set(RAYKILN_HAS_CUDA OFF)
if(NOT RAYKILN_CUDA)
  return()
endif()

find_program(CMAKE_CUDA_COMPILER NAMES $ENV{CUDACXX} nvcc PATHS /usr/local/cuda/bin)
if(NOT CMAKE_CUDA_COMPILER)
  message(STATUS "No nvcc: building without the CUDA back end")
  return()
endif()
execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --version OUTPUT_VARIABLE nvcc_version)
if(NOT nvcc_version MATCHES "release ([0-9]+)" OR CMAKE_MATCH_1 LESS 12)
  message(WARNING "C++20 needs nvcc 12 or newer: building without the CUDA back end")
  return()
endif()

# The GPUs of this machine, as a list such as 86;90.
function(find_local_architectures result)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE listing RESULT_VARIABLE status ERROR_QUIET)
  if(status EQUAL 0)
    string(REGEX MATCHALL "[0-9]+\\.[0-9]" found "${listing}")
    string(REPLACE "." "" found "${found}")
  endif()
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

function(choose_architectures result)
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --list-gpu-code OUTPUT_VARIABLE listing)
  string(REGEX MATCHALL "[0-9]+" known "${listing}")
  list(FILTER known EXCLUDE REGEX "^[1-6].$")
  list(REMOVE_DUPLICATES known)
  list(SORT known COMPARE NATURAL)

  set(chosen ${known})
  find_local_architectures(local)
  list(JOIN local "|" pattern)
  list(FILTER chosen INCLUDE REGEX "^(${pattern})$")
  if(NOT chosen OR RAYKILN_ALL_GPUS)
    # Machine code also runs on the later GPUs of its major version.
    set(chosen ${known})
    list(FILTER chosen INCLUDE REGEX "^75$|0$")
  endif()

  list(POP_BACK chosen newest)
  list(TRANSFORM chosen APPEND -real)
  set(${result} ${chosen} ${newest} PARENT_SCOPE)
endfunction()

option(RAYKILN_ALL_GPUS "Build for every GPU from Volta on that nvcc knows, even on a machine that has one" OFF)
if(NOT CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  choose_architectures(CMAKE_CUDA_ARCHITECTURES)
endif()

set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
enable_language(CUDA)
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_EXTENSIONS OFF)
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20) # CMake 3.25.1 does not know it.
find_package(CUDAToolkit REQUIRED)
message(STATUS "CUDA architectures: ${CMAKE_CUDA_ARCHITECTURES}")
set(RAYKILN_HAS_CUDA ON)

set(RAYKILN_CUDA_FLAGS
    # Lets device code use std::array and std::min.
    --expt-relaxed-constexpr
    # nvcc 12.8 warns that its successor drops Volta.
    -Wno-deprecated-gpu-targets
    --Werror=cross-execution-space-call)
if(RAYKILN_WERROR)
  list(APPEND RAYKILN_CUDA_FLAGS --Werror=all-warnings -Xcompiler=-Wall,-Wextra,-Werror)
endif()
# One-instruction division and roots; the error bounds in include/ allow for them.
set(RAYKILN_KERNEL_FLAGS --use_fast_math)
