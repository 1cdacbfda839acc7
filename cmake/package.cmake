# The tree that `cmake --install` makes, and that scripts/package archives with the tests.
# Links give the build folder the same layout, so that the tests and gpu-check find their files in
# the same way in both.

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/bin ${PROJECT_BINARY_DIR}/share/raykiln)
file(CREATE_LINK ../raykiln ${PROJECT_BINARY_DIR}/bin/raykiln SYMBOLIC)
if(TARGET raykiln-mpi)
  file(CREATE_LINK ../raykiln-mpi ${PROJECT_BINARY_DIR}/bin/raykiln-mpi SYMBOLIC)
  # Not in the package: it must be built against the cluster's own MPI.
  install(TARGETS raykiln-mpi DESTINATION bin COMPONENT mpi)
endif()
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/scripts ${PROJECT_BINARY_DIR}/scripts SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/scenes ${PROJECT_BINARY_DIR}/share/raykiln/scenes SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/tests/reference ${PROJECT_BINARY_DIR}/share/raykiln/reference
     SYMBOLIC)

install(TARGETS raykiln RUNTIME_DEPENDENCY_SET libraries DESTINATION bin)
install(DIRECTORY scenes DESTINATION share/raykiln)
install(FILES LICENSE schema/scene.schema.json DESTINATION share/raykiln)

# Its other libraries are ones that the program has loaded already.
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/raykiln/denoiser/lib/ DESTINATION share/raykiln/denoiser/lib
        OPTIONAL COMPONENT denoiser FILES_MATCHING PATTERN libOpenImageDenoise*
        REGEX "/denoiser/lib/[^l]" EXCLUDE)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(raykiln-config-version.cmake COMPATIBILITY SameMinorVersion)
# Not in the package either: a program must link the libraries that ours was built against.
install(TARGETS raykiln_core DESTINATION lib COMPONENT library)
install(DIRECTORY include/raykiln DESTINATION include COMPONENT library)
install(FILES cmake/linked_libraries.cmake cmake/raykiln-config.cmake
              ${PROJECT_BINARY_DIR}/raykiln-config-version.cmake DESTINATION lib/cmake/raykiln
        COMPONENT library)
if(RAYKILN_HAS_CUDA)
  file(REAL_PATH ${CUDA_cudart_static_LIBRARY} cuda_runtime)
  install(FILES ${cuda_runtime} DESTINATION lib/raykiln COMPONENT library)
endif()

if(NOT RAYKILN_TESTS)
  return()
endif()

set(package_only COMPONENT package EXCLUDE_FROM_ALL)
install(TARGETS raykiln-tests RUNTIME_DEPENDENCY_SET libraries DESTINATION bin ${package_only})
install(DIRECTORY tests/reference DESTINATION share/raykiln ${package_only})
install(PROGRAMS scripts/check-kills scripts/gpu-check scripts/locate.sh scripts/make_bench_scenes.py
                 scripts/make_everyday_scenes.py scripts/scene_text.py DESTINATION scripts
        ${package_only})
# All but glibc, which must be the other machine's own.
install(RUNTIME_DEPENDENCY_SET libraries DESTINATION lib ${package_only}
        PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread)\\.so")
