#pragma once

#include "host/backend/tuning.h"
#include "host/cli/command.h"

namespace raykiln {

/// The flags that change how fast a render runs, and never its pixels.
struct DeviceOptions {
  uint32_t threads = 0;
  Tuning tuning;

  void add_to(CLI::App& command);
};

}  // namespace raykiln
