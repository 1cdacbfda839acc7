#include "host/cli/units.h"

#include <fmt/format.h>

#include <cmath>
#include <initializer_list>

namespace raykiln {
namespace {

std::string scaled(double value, double step, std::initializer_list<const char*> units) {
  const auto* unit = units.begin();
  for (; value >= step && unit + 1 != units.end(); ++unit) value /= step;
  return fmt::format("{:.{}f} {}", value, value < 10 ? 2 : 1, *unit);
}

}  // namespace

std::string metric(double count) { return scaled(count / 1000, 1000, {"k", "M", "G", "T"}); }

std::string byte_size(double bytes) {
  return scaled(bytes / 1024, 1024, {"KiB", "MiB", "GiB", "TiB"});
}

std::string duration(double seconds) {
  if (seconds < 60) return fmt::format("{:.{}f} s", seconds, seconds < 1 ? 3 : 1);
  const double minutes = std::floor(seconds / 60);
  if (minutes < 60)
    return fmt::format("{} min {:02} s", minutes, std::floor(seconds - 60 * minutes));
  return fmt::format("{} h {:02} min", std::floor(minutes / 60), std::fmod(minutes, 60));
}

}  // namespace raykiln
