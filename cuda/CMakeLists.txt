target_sources(raykiln_core PRIVATE compatibility.cpp gpu_memory.cpp)
if(NOT RAYKILN_HAS_CUDA)
  target_sources(raykiln_core PRIVATE absent.cpp)
  return()
endif()

target_sources(raykiln_core PRIVATE check.cpp cuda_backend.cu gpus.cpp kernel.cu
                                    launch_plan.cpp launch_queue.cpp)
string(REPLACE ";" "," architectures "${CMAKE_CUDA_ARCHITECTURES}")
set_source_files_properties(gpus.cpp TARGET_DIRECTORY raykiln_core PROPERTIES
  COMPILE_DEFINITIONS "RAYKILN_CUDA_ARCHITECTURES=\"${architectures}\"")
target_compile_options(raykiln_core PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:${RAYKILN_CUDA_FLAGS}>")
set_source_files_properties(kernel.cu TARGET_DIRECTORY raykiln_core PROPERTIES
  COMPILE_OPTIONS "${RAYKILN_KERNEL_FLAGS}")
# Developing must round as it does on the host.
set_source_files_properties(cuda_backend.cu TARGET_DIRECTORY raykiln_core PROPERTIES
  COMPILE_OPTIONS --fmad=false)
# Static, so that the same binary starts on a machine with no driver.
target_link_libraries(raykiln_core PRIVATE CUDA::cudart_static)
