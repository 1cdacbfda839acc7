#include "host/file/read_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <memory>

#include "host/file/uninterrupted.h"
#include "host/input/error.h"

namespace raykiln {

std::string read_file(const std::filesystem::path& path) {
  const auto checked = [&](auto call) {
    const auto result = uninterrupted_unless_stopped(call);
    if (result >= 0) return result;
    throw InputError("{}: cannot read: {}", path.string(), std::generic_category().message(errno));
  };
  const int file = checked([&] { return open(path.c_str(), O_RDONLY | O_CLOEXEC); });
  const std::unique_ptr<const int, void (*)(const int*)> closer(&file,
                                                                [](const int* f) { close(*f); });
  constexpr size_t chunk = 1 << 16;
  std::string bytes;
  std::error_code not_regular;
  if (const auto size = std::filesystem::file_size(path, not_regular); !not_regular)
    bytes.reserve(size + chunk);
  for (size_t count = chunk; count > 0;) {
    const size_t size = bytes.size();
    bytes.resize(size + chunk);
    count = static_cast<size_t>(checked([&] { return read(file, &bytes[size], chunk); }));
    bytes.resize(size + count);
  }
  return bytes;
}

}  // namespace raykiln
