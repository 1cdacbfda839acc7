# find_package(raykiln) reads this in an installed tree, and gets the target raykiln::raykiln.

if(TARGET raykiln::raykiln)
  return()
endif()
include(${CMAKE_CURRENT_LIST_DIR}/linked_libraries.cmake)
if(RAYKILN_MISSING_LIBRARIES)
  set(raykiln_FOUND FALSE)
  set(raykiln_NOT_FOUND_MESSAGE "Missing or too old: ${RAYKILN_MISSING_LIBRARIES}")
  return()
endif()

get_filename_component(raykiln_prefix ${CMAKE_CURRENT_LIST_DIR}/../../.. ABSOLUTE)
# A build with CUDA brings its runtime along, so that programs need no toolkit.
file(GLOB raykiln_cuda_runtime ${raykiln_prefix}/lib/raykiln/libcudart_static.a)

add_library(raykiln::raykiln STATIC IMPORTED)
set_target_properties(raykiln::raykiln PROPERTIES IMPORTED_LOCATION ${raykiln_prefix}/lib/libraykiln.a)
target_compile_features(raykiln::raykiln INTERFACE cxx_std_20)
target_include_directories(raykiln::raykiln INTERFACE ${raykiln_prefix}/include)
target_link_libraries(raykiln::raykiln
  INTERFACE ${RAYKILN_LINKED_LIBRARIES} ${raykiln_cuda_runtime} ${CMAKE_DL_LIBS} rt)
# So that the program finds the denoiser that was installed with the library.
target_link_options(raykiln::raykiln INTERFACE LINKER:-rpath,${raykiln_prefix}/share/raykiln/denoiser/lib)
