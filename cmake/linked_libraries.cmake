# Sets RAYKILN_LINKED_LIBRARIES to what the static library needs. It is installed too, so that programs
# find them in the same way as the build does.

find_package(fmt REQUIRED)
find_package(gemmi QUIET) # From 0.6 on, it is more than headers.
find_package(hwy 1.0.3 REQUIRED)
find_package(JPEG REQUIRED)
find_package(OpenEXR 3.1 REQUIRED)
find_package(PNG REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_package(ZLIB REQUIRED)
find_library(STB_LIBRARY stb REQUIRED)
find_library(TINYGLTF_LIBRARY tinygltf REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)

set(RAYKILN_LINKED_LIBRARIES
    fmt::fmt $<TARGET_NAME_IF_EXISTS:gemmi::gemmi_cpp> hwy::hwy JPEG::JPEG OpenEXR::OpenEXR PNG::PNG
    TBB::tbb Threads::Threads TIFF::TIFF ZLIB::ZLIB ${STB_LIBRARY} ${TINYGLTF_LIBRARY} ${XXHASH_LIBRARY})
