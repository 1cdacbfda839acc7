#include "host/file/read_file.h"

#include <cerrno>
#include <fstream>
#include <system_error>

#include "host/error.h"

namespace raykiln {

std::string read_file(const std::filesystem::path& path) {
  constexpr size_t chunk = 1 << 16;
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  std::error_code not_regular;
  if (const auto size = std::filesystem::file_size(path, not_regular); !not_regular)
    bytes.reserve(size + chunk);
  while (file) {
    const size_t size = bytes.size();
    bytes.resize(size + chunk);
    file.read(&bytes[size], chunk);
    bytes.resize(size + static_cast<size_t>(file.gcount()));
  }
  if (!file.eof()) {
    throw InputError("{}: cannot read: {}", path.string(), std::generic_category().message(errno));
  }
  return bytes;
}

}  // namespace raykiln
