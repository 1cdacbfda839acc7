#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <iostream>

#include "cuda/gpus.h"
#include "host/cli/command.h"
#include "host/cli/signals.h"
#include "host/error.h"

namespace raykiln {
namespace {

ExitCode run(int argc, char** argv) {
  CLI::App app("raykiln: a path tracer for NVIDIA GPUs and for CPUs", "raykiln");
  app.set_version_flag("--version",
                       fmt::format("raykiln {} ({})", RAYKILN_VERSION, describe_cuda_build()));
  app.footer(
      "'raykiln COMMAND --help' lists a command's options.\n"
      "Exit codes: 0 success, 1 images differ, 2 bad arguments or input, 3 the machine failed.");
  app.require_subcommand(0, 1);
  const std::array commands{add_render_command(app), add_bench_command(app), add_diff_command(app),
                            add_check_command(app), add_devices_command(app)};
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help_or_version) {
    app.exit(help_or_version);
    return ExitCode::success;
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    throw InputError("{} (see 'raykiln {}--help')", error.what(),
                     chosen.empty() ? "" : chosen.front()->get_name() + " ");
  }
  for (const Command& command : commands) {
    if (command.parser->parsed()) return command.run();
  }
  std::cerr << app.help();
  return ExitCode::bad_input;
}

int fail(std::string_view message, ExitCode code) {
  // A signal also breaks off waits, whose errors are then beside the point.
  const int signal = stop_signal();
  std::cerr << "raykiln: " << (signal != 0 ? "interrupted" : message) << '\n';
  return signal != 0 ? 128 + signal : static_cast<int>(code);
}

}  // namespace
}  // namespace raykiln

int main(int argc, char** argv) {
  using namespace raykiln;
  try {
    const ExitCode code = run(argc, argv);
    if (!std::cout.flush()) throw MachineError("cannot write to standard output");
    return static_cast<int>(code);
  } catch (const InputError& error) {
    return fail(error.what(), ExitCode::bad_input);
  } catch (const std::bad_alloc& error) {
    return fail(std::string("out of memory: ") + error.what(), ExitCode::machine_failed);
  } catch (const std::exception& error) {
    return fail(error.what(), ExitCode::machine_failed);
  }
}
