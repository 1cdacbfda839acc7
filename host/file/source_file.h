#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace raykiln {

/// A 64-bit hash that is the same on every machine and in every release (XXH3).
uint64_t digest_of(std::string_view bytes);

/// A file that a scene was made from, as it was then.
struct SourceFile {
  std::filesystem::path path;
  uint64_t digest;
};

}  // namespace raykiln
