# Every build of the tests compiles the targets, so that they cannot rot. Only the fuzz preset links them.
if(NOT RAYKILN_TESTS AND NOT RAYKILN_FUZZ)
  return()
endif()
add_library(raykiln_fuzz_targets OBJECT readers.cpp)
target_link_libraries(raykiln_fuzz_targets PUBLIC raykiln_core)

if(RAYKILN_FUZZ)
  add_executable(raykiln-fuzz)
  target_link_libraries(raykiln-fuzz PRIVATE raykiln_fuzz_targets)
  target_link_options(raykiln-fuzz PRIVATE -fsanitize=fuzzer)
endif()
