#include "host/cli/progress_bar.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <utility>

#include "host/cli/units.h"

namespace raykiln {
namespace {

constexpr std::string_view erase_line = "\r\x1b[K";

}  // namespace

ProgressBar::ProgressBar() : on_terminal_(isatty(STDERR_FILENO) == 1) {}

void ProgressBar::show(const Progress& progress) {
  const std::string status =
      fmt::format("{:3.0f}%  {} paths/s  {} left", std::floor(100 * progress.done),
                  metric(progress.paths_per_second), duration(progress.seconds_left));
  if (on_terminal_) {
    constexpr int bar_width = 30;
    const std::string filled(static_cast<size_t>(progress.done * bar_width), '#');
    std::cerr << fmt::format("{}[{:.<{}}] {}", erase_line, filled, bar_width, status);
    is_up_ = true;
  } else if (since_logged_.seconds() >= std::clamp(since_start_.seconds() / 10, 5.0, 60.0)) {
    since_logged_ = {};
    print(status);
  }
}

void ProgressBar::print(std::string_view message) {
  erase();
  std::cerr << fmt::format("{}\n", message);
}

void ProgressBar::erase() {
  if (std::exchange(is_up_, false)) std::cerr << erase_line;
}

}  // namespace raykiln
