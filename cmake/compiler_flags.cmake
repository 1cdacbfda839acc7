set(cxx_flags
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-psabi
    -Wno-missing-field-initializers
    # Unfused arithmetic gives a path the same bits in every inlined copy and on every vector target.
    -ffp-contract=off
    # These let loops over paths vectorise, and change no result.
    -fno-math-errno -fno-trapping-math -fopenmp-simd)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  # SSE4.2 is the floor. Wider vectors are chosen at run time.
  list(APPEND cxx_flags -march=x86-64-v2)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  list(APPEND cxx_flags -Wno-restrict) # It misfires on std::string's operator+ (GCC bug 105329).
endif()
if(RAYKILN_WERROR)
  list(APPEND cxx_flags -Werror)
endif()
if(RAYKILN_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  list(APPEND cxx_flags ${sanitizers} -D_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
endif()
if(RAYKILN_FUZZ)
  list(APPEND cxx_flags -fsanitize=fuzzer-no-link -Wno-pass-failed)
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${cxx_flags}>")
