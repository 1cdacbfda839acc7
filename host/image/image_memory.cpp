#include "host/image/image_memory.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "host/input/error.h"

namespace raykiln {
namespace {

/// The limit that a container or a batch system sets, on this control group or one above it.
double control_group_memory() {
  double least = infinity;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool is_unified = line.starts_with("0::");
    if (!is_unified && line.find(":memory:") == std::string::npos) continue;
    std::filesystem::path folder = is_unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory";
    for (const auto& step : std::filesystem::path(line.substr(line.find(":/") + 1))) {
      folder /= step.relative_path();
      std::ifstream file(folder / (is_unified ? "memory.max" : "memory.limit_in_bytes"));
      if (double limit = 0; file >> limit) least = std::min(least, limit);
    }
  }
  return least;
}

double usable_memory() {
  static const double machine = std::min(
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * getpagesize(), control_group_memory());
  double least = machine;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0)
      least = std::min(least, static_cast<double>(limit.rlim_cur));
  }
  return least;
}

}  // namespace

void require_memory_for(Size size, uint32_t bytes_per_pixel) {
  const double needed = static_cast<double>(size.area()) * bytes_per_pixel;
  if (const double usable = usable_memory(); needed > usable) {
    throw InputError("its {}x{} pixels need {:.1f} GiB of memory, but there are only {:.1f} GiB",
                     size.width, size.height, needed / 0x1p30, usable / 0x1p30);
  }
}

}  // namespace raykiln
