#include "host/cli/progress.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>

#include "host/cli/units.h"

namespace raykiln {
namespace {

constexpr std::string_view erase_line = "\r\x1b[K";

}  // namespace

Progress::Progress(double total_paths)
    : total_paths_(total_paths), on_terminal_(isatty(STDERR_FILENO) == 1) {}

Progress::~Progress() {
  if (bar_is_up_) std::cerr << erase_line;
}

void Progress::show(const RenderTotals& totals) {
  const double elapsed = since_start_.seconds();
  const double interval = on_terminal_ ? 0.1 : std::clamp(elapsed / 10, 5.0, 60.0);
  if (since_shown_.seconds() < interval) return;
  since_shown_ = {};

  const auto paths = static_cast<double>(totals.paths);
  const double done = paths / total_paths_;
  const std::string status =
      fmt::format("{:3.0f}%  {} paths/s  {} left", std::floor(100 * done), metric(paths / elapsed),
                  duration(elapsed * (1 - done) / done));
  if (!on_terminal_) {
    std::cerr << status + "\n";
    return;
  }
  constexpr int bar_width = 30;
  const std::string filled(static_cast<size_t>(done * bar_width), '#');
  std::cerr << fmt::format("{}[{:.<{}}] {}", erase_line, filled, bar_width, status);
  bar_is_up_ = true;
}

}  // namespace raykiln
