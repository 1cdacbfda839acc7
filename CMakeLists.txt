cmake_minimum_required(VERSION 3.25)
project(raykiln VERSION 0.2.0 LANGUAGES C CXX)

option(RAYKILN_CUDA "Build the CUDA back end if nvcc is found" ON)
option(RAYKILN_TESTS "Build the tests" OFF)
option(RAYKILN_WERROR "Treat warnings as errors" OFF)
option(RAYKILN_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(RAYKILN_FUZZ "Build the fuzzer, which needs Clang" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON) # So that a shared library or a module can hold ours.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# An RPATH, unlike a RUNPATH, also serves the libraries that the packaged libraries need.
set(CMAKE_INSTALL_RPATH $ORIGIN/../lib)
add_link_options(LINKER:--disable-new-dtags)

include(cmake/linked_libraries.cmake)
find_package(CLI11 REQUIRED)
find_package(MPI QUIET COMPONENTS C)
find_package(nlohmann_json 3.11 REQUIRED)
find_path(GEMMI_INCLUDE_DIR gemmi/pdb.hpp REQUIRED)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)

include(cmake/compiler_flags.cmake)
include(cmake/find_cuda.cmake)

# The physics: headers alone.
add_library(raykiln_physics INTERFACE)
target_include_directories(raykiln_physics INTERFACE include)
target_include_directories(raykiln_physics SYSTEM INTERFACE ${RANDOM123_INCLUDE_DIR})

add_subdirectory(host)
add_subdirectory(cuda)
if(RAYKILN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
add_subdirectory(tests/fuzz)
include(cmake/package.cmake)
