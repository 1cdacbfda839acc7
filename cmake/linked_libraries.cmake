# Sets RAYKILN_LINKED_LIBRARIES to what the static library needs, and RAYKILN_MISSING_LIBRARIES to those
# that are absent or too old. It is installed too, so that programs find them as the build does.

find_package(draco QUIET)
find_package(fmt QUIET)
find_package(gemmi QUIET) # From 0.6 on, it is more than headers.
find_package(hwy 1.0.3 QUIET)
find_package(JPEG QUIET)
find_package(meshoptimizer QUIET)
find_package(OpenEXR 3.1 QUIET)
find_package(PNG QUIET)
find_package(TBB QUIET)
find_package(Threads QUIET)
find_package(TIFF 4.5 QUIET)
find_package(ZLIB QUIET)
find_library(DEFLATE_LIBRARY deflate)
find_library(STB_LIBRARY stb)
find_library(TINYGLTF_LIBRARY tinygltf)
find_library(WEBP_LIBRARY webp)
find_library(XXHASH_LIBRARY xxhash)

# Debian's Draco exports other versions of stb and tinygltf, so it must come after those.
set(RAYKILN_LINKED_LIBRARIES
    fmt::fmt $<TARGET_NAME_IF_EXISTS:gemmi::gemmi_cpp> hwy::hwy JPEG::JPEG
    meshoptimizer::meshoptimizer OpenEXR::OpenEXR OpenEXR::OpenEXRCore
    PNG::PNG TBB::tbb Threads::Threads TIFF::TIFF ZLIB::ZLIB
    ${DEFLATE_LIBRARY} ${STB_LIBRARY} ${TINYGLTF_LIBRARY} ${WEBP_LIBRARY} ${XXHASH_LIBRARY} draco::draco)

set(RAYKILN_MISSING_LIBRARIES "")
foreach(library IN LISTS RAYKILN_LINKED_LIBRARIES)
  if(NOT (TARGET ${library} OR EXISTS ${library} OR library MATCHES IF_EXISTS))
    list(APPEND RAYKILN_MISSING_LIBRARIES ${library})
  endif()
endforeach()
