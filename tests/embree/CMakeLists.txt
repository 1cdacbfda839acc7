# Embree is an oracle for hits and a yardstick for the BVH builder. It is large, so these programs are
# apart from the packaged tests, and are left out where it is missing.
find_library(EMBREE_LIBRARY NAMES embree4 embree3)
find_package(benchmark QUIET)
if(NOT EMBREE_LIBRARY OR NOT benchmark_FOUND)
  return()
endif()

add_executable(raykiln-embree-tests hits_test.cpp)
target_link_libraries(raykiln-embree-tests PRIVATE raykiln_core GTest::gtest_main ${EMBREE_LIBRARY})
gtest_discover_tests(raykiln-embree-tests DISCOVERY_MODE PRE_TEST)

add_executable(raykiln-build-bench build_bench.cpp)
target_link_libraries(raykiln-build-bench PRIVATE raykiln_core benchmark::benchmark_main ${EMBREE_LIBRARY})
set_target_properties(raykiln-build-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
