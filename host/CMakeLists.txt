add_library(raykiln_gemmi OBJECT model/gemmi_atoms.cpp model/gemmi_crystal.cpp)
set_target_properties(raykiln_gemmi PROPERTIES CXX_STANDARD 17)
target_include_directories(raykiln_gemmi PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(raykiln_gemmi SYSTEM PRIVATE ${GEMMI_INCLUDE_DIR})
target_link_libraries(raykiln_gemmi PRIVATE $<TARGET_NAME_IF_EXISTS:gemmi::gemmi_cpp>)

# Everything but the command line. cuda/ adds its sources to this library.
add_library(raykiln_core STATIC
  api/renderer.cpp
  api/renders.cpp
  api/scene.cpp
  api/scene_builder.cpp
  api/session.cpp
  backend/built_scene.cpp
  backend/flatten.cpp
  backend/gpu_memory_estimate.cpp
  backend/host_backend.cpp
  backend/kernel_trees.cpp
  backend/movable_particles.cpp
  backend/reference.cpp
  builder/array_object.cpp
  builder/lamps.cpp
  builder/material_maker.cpp
  builder/object_placer.cpp
  builder/parameter.cpp
  builder/scene_draft.cpp
  builder/settings.cpp
  builder/shape_maker.cpp
  builder/spec_digest.cpp
  builder/texture_maker.cpp
  builder/transform.cpp
  bvh/build.cpp
  bvh/split.cpp
  cpu/cpu_backend.cpp
  device/device.cpp
  file/gzip.cpp
  file/journal.cpp
  file/output_file.cpp
  file/read_file.cpp
  file/source_file.cpp
  film/checkpoint.cpp
  film/film.cpp
  film/film_format.cpp
  film/fingerprint.cpp
  film/task.cpp
  image/byte_source.cpp
  image/compare.cpp
  image/deflate.cpp
  image/display.cpp
  image/exr_decode.cpp
  image/exr_encode.cpp
  image/image_file.cpp
  image/image_memory.cpp
  image/image_pair.cpp
  image/image_spec.cpp
  image/image_writer.cpp
  image/jpeg.cpp
  image/library_sink.cpp
  image/netpbm_decode.cpp
  image/netpbm_encode.cpp
  image/png_decode.cpp
  image/png_encode.cpp
  image/raster.cpp
  image/stb.cpp
  image/tiff_decode.cpp
  image/tiff_encode.cpp
  image/webp.cpp
  json/field.cpp
  json/parse_json.cpp
  json/spelling.cpp
  light/build_light_tree.cpp
  light/gather_lights.cpp
  light/sky_table.cpp
  light/survey_glass.cpp
  load/material_text.cpp
  load/override.cpp
  load/read_bare_model.cpp
  load/read_lights.cpp
  load/read_materials.cpp
  load/read_objects.cpp
  load/read_scene.cpp
  load/read_settings.cpp
  load/read_textures.cpp
  load/read_transform.cpp
  load/read_values.cpp
  model/arrays.cpp
  model/atlas.cpp
  model/atom_names.cpp
  model/cif.cpp
  model/delimited_text.cpp
  model/elements.cpp
  model/file_colors.cpp
  model/gltf.cpp
  model/gltf_document.cpp
  model/gltf_draco.cpp
  model/gltf_extensions.cpp
  model/gltf_materials.cpp
  model/gltf_mesh.cpp
  model/gltf_meshopt.cpp
  model/gltf_nodes.cpp
  model/gltf_outline.cpp
  model/gltf_textures.cpp
  model/gltf_vertices.cpp
  model/gro.cpp
  model/lammps_dump.cpp
  model/mesh_builder.cpp
  model/model.cpp
  model/mtl.cpp
  model/mtl_material.cpp
  model/mtl_parser.cpp
  model/obj.cpp
  model/particle_builder.cpp
  model/particle_table.cpp
  model/pdb.cpp
  model/ply.cpp
  model/ply_header.cpp
  model/ply_mesh.cpp
  model/ply_points.cpp
  model/ply_splats.cpp
  model/point_columns.cpp
  model/point_rows.cpp
  model/side_files.cpp
  model/spacing.cpp
  model/species_list.cpp
  model/specular_glossiness.cpp
  model/stl.cpp
  model/texture_layers.cpp
  model/triangulate.cpp
  model/xyz.cpp
  output/band_denoiser.cpp
  output/denoise_tile.cpp
  output/denoiser.cpp
  output/output_stages.cpp
  output/preview.cpp
  render/first_look.cpp
  render/noise_estimate.cpp
  render/noise_pilot.cpp
  render/perform_task.cpp
  render/pilot.cpp
  render/progress_meter.cpp
  render/render.cpp
  render/sample_budget.cpp
  render/worker_pool.cpp
  render/workers.cpp
  scene/assembler.cpp
  scene/closed_mesh.cpp
  scene/image_library.cpp
  scene/lift_sheets.cpp
  scene/make_shapes.cpp
  scene/outline.cpp
  scene/place_camera.cpp
  scene/set_glass_back.cpp
  scene/walls.cpp
  scene/world_origin.cpp)
target_include_directories(raykiln_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(raykiln_core
  PUBLIC raykiln_physics nlohmann_json::nlohmann_json ${RAYKILN_LINKED_LIBRARIES} PRIVATE raykiln_gemmi ${CMAKE_DL_LIBS})
# Reading the same headers again would take most of the build's time.
set_target_properties(raykiln_core PROPERTIES OUTPUT_NAME raykiln UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 10)
set_source_files_properties(backend/reference.cpp cpu/cpu_backend.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(raykiln_core PUBLIC
  # Makes SSE4.2 the baseline, and leaves out vectors whose width is unknown until run time.
  HWY_DISABLE_PCLMUL_AES
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")

add_library(raykiln_cli OBJECT
  cli/bench_command.cpp
  cli/check_command.cpp
  cli/device_options.cpp
  cli/devices_command.cpp
  cli/diff_command.cpp
  cli/memory_estimate.cpp
  cli/program.cpp
  cli/progress_bar.cpp
  cli/render_command.cpp
  cli/scene_options.cpp
  cli/signals.cpp
  cli/units.cpp)
target_link_libraries(raykiln_cli PUBLIC raykiln_core PRIVATE CLI11::CLI11)
target_compile_definitions(raykiln_cli PRIVATE RAYKILN_VERSION="${PROJECT_VERSION}")
# CLI11 is all headers and slow to compile, so it is compiled once.
set_target_properties(raykiln_cli PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_executable(raykiln cli/main.cpp)
target_link_libraries(raykiln PRIVATE raykiln_cli)
add_custom_target(programs DEPENDS raykiln)

# A program of its own, so that raykiln never needs MPI.
if(MPI_C_FOUND)
  add_executable(raykiln-mpi mpi/follower.cpp mpi/leader.cpp mpi/mail.cpp mpi/main.cpp)
  target_link_libraries(raykiln-mpi PRIVATE raykiln_cli MPI::MPI_C)
  target_compile_definitions(raykiln-mpi PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
  set_target_properties(raykiln-mpi PROPERTIES UNITY_BUILD ON)
  add_dependencies(programs raykiln-mpi)
endif()
