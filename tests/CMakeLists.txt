find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_executable(raykiln-tests
  api/render_test.cpp
  api/scene_builder_test.cpp
  api/scene_building_test.cpp
  api/session_test.cpp
  cli/film_flags_test.cpp
  cli/interruption_test.cpp
  cli/mpi_test.cpp
  cli/nothing_lost_test.cpp
  cli/other_commands_test.cpp
  cli/render_command_test.cpp
  image/image_test.cpp
  image/jpeg_test.cpp
  image/hdr_test.cpp
  image/image_memory_test.cpp
  image/image_pair_test.cpp
  image/tiff_test.cpp
  image/webp_test.cpp
  image/writer_test.cpp
  model/gltf_compression_test.cpp
  model/gltf_material_test.cpp
  model/gltf_test.cpp
  model/molecule_test.cpp
  model/mtl_test.cpp
  model/obj_test.cpp
  model/particles_test.cpp
  model/ply_test.cpp
  model/point_rows_test.cpp
  model/simulation_test.cpp
  model/stl_test.cpp
  physics/bvh_test.cpp
  physics/light_test.cpp
  physics/material_test.cpp
  physics/math_test.cpp
  physics/sampling_test.cpp
  physics/shape_test.cpp
  physics/sphere_test.cpp
  render/camera_test.cpp
  render/checkpoint_test.cpp
  render/closed_form_test.cpp
  render/coincidence_test.cpp
  render/converged_test.cpp
  render/denoise_test.cpp
  render/determinism_test.cpp
  render/environment_test.cpp
  render/glass_test.cpp
  render/gpu_choice_test.cpp
  render/instance_test.cpp
  render/kernel_test.cpp
  render/layers_test.cpp
  render/lighting_test.cpp
  render/media_test.cpp
  render/mesh_test.cpp
  render/moving_test.cpp
  render/noise_test.cpp
  render/robustness_test.cpp
  render/sample_budget_test.cpp
  render/schedule_test.cpp
  render/texture_test.cpp
  render/transform_test.cpp
  render/whitted_test.cpp
  scene/far_and_stray_test.cpp
  scene/read_scene_test.cpp
  support/curand_host.cpp
  support/every_backend.cpp
  support/thrust_host.cpp)
target_link_libraries(raykiln-tests PRIVATE raykiln_core GTest::gmock_main rapidcheck)
add_dependencies(raykiln-tests programs)
# GoogleTest's headers take longer to compile than the tests, so those are compiled in batches.
set_target_properties(raykiln-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 9
                                               RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set_source_files_properties(support/curand_host.cpp support/thrust_host.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The namespace keeps this Thrust apart from the GPU's in the same program.
set_source_files_properties(support/thrust_host.cpp PROPERTIES COMPILE_DEFINITIONS
  "THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP;THRUST_WRAPPED_NAMESPACE=raykiln")
# Thrust 1.17 names its system through a null pointer.
set_source_files_properties(support/thrust_host.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=null)
if(RAYKILN_HAS_CUDA)
  target_compile_definitions(raykiln-tests PRIVATE RAYKILN_HAS_CUDA)
  list(TRANSFORM CUDAToolkit_INCLUDE_DIRS APPEND /cccl OUTPUT_VARIABLE cccl_dirs)
  target_include_directories(raykiln-tests SYSTEM PRIVATE ${cccl_dirs} ${CUDAToolkit_INCLUDE_DIRS})
endif()

gtest_discover_tests(raykiln-tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

add_subdirectory(embree)

# Debian's own Python, which has its jsonschema.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
add_test(NAME Schema.KeepsInStepWithTheReader
         COMMAND ${SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/scene/test_schema.py)
add_test(NAME Docs.ShowWhatWorks COMMAND ${SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/docs/test_docs.py)
set_tests_properties(Schema.KeepsInStepWithTheReader Docs.ShowWhatWorks
                     PROPERTIES ENVIRONMENT RAYKILN=$<TARGET_FILE:raykiln>)

if(RAYKILN_HAS_CUDA)
  foreach(architecture 80 90 120)
    add_test(NAME Kernel.KeepsItsBudgetOnSm${architecture}
             COMMAND ${PROJECT_SOURCE_DIR}/scripts/check-kernel ${architecture} ${CMAKE_CUDA_COMPILER}
                     ${RAYKILN_CUDA_FLAGS} ${RAYKILN_KERNEL_FLAGS})
    set_tests_properties(Kernel.KeepsItsBudgetOnSm${architecture} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
endif()
