#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <iostream>

#include "host/cli/command.h"
#include "host/device/device.h"

namespace raykiln {
namespace {

ExitCode run_devices() {
  const DeviceList list = list_devices();
  for (const Device& device : list.devices) {
    std::cout << fmt::format("{:<11}{}{}\n", device.name, device.hardware,
                             &device == &list.devices.front() ? " (the default)" : "");
  }
  if (!list.why_no_cuda.empty())
    std::cout << fmt::format("{:<11}unavailable: {}\n", "cuda", list.why_no_cuda);
  return ExitCode::success;
}

}  // namespace

Command add_devices_command(CLI::App& app) {
  return {app.add_subcommand("devices", "List what can render here, or why CUDA cannot"),
          run_devices};
}

}  // namespace raykiln
