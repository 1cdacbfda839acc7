#pragma once

#include <cstdint>
#include <optional>

namespace raykiln::test {

/// The first word that cuRAND's own header gives, or nothing in a build without the CUDA toolkit.
/// It has a translation unit of its own, as its names clash with Random123's.
std::optional<uint32_t> curand_first_word(uint64_t seed, uint64_t subsequence);

}  // namespace raykiln::test
