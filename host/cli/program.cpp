#include "host/cli/program.h"

#include <CLI/CLI.hpp>
#include <iostream>

#include "cuda/gpus.h"
#include "host/cli/command.h"
#include "host/cli/signals.h"
#include "host/cpu/cpu_backend.h"
#include "host/file/standard_streams.h"
#include "host/input/error.h"

namespace raykiln {
namespace {

ExitCode run_command(int argc, char** argv, const Cluster& cluster) {
  const bool is_alone = cluster.leader == nullptr && cluster.follower == nullptr;
  const std::string name = is_alone ? "raykiln" : "raykiln-mpi";
  CLI::App app("raykiln: a path tracer for NVIDIA GPUs and for CPUs", name);
  app.set_version_flag("--version", [&] {
    return fmt::format("{} {} ({}; the CPU uses {})", name, RAYKILN_VERSION, describe_cuda_build(),
                       cpu_vector_target());
  });
  app.footer(fmt::format(
      "'{} COMMAND --help' lists a command's options.\n"
      "Exit codes: 0 success, 1 images differ, 2 bad arguments or input, 3 the machine failed.",
      name));
  app.require_subcommand(0, 1);
  std::vector commands{add_render_command(app, cluster)};
  if (is_alone) {
    commands.insert(commands.end(), {add_bench_command(app), add_diff_command(app),
                                     add_check_command(app), add_devices_command(app)});
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help_or_version) {
    app.exit(help_or_version);
    return ExitCode::success;
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    throw InputError("{} (see '{} {}--help')", error.what(), name,
                     chosen.empty() ? "" : chosen.front()->get_name() + " ");
  }
  for (const Command& command : commands) {
    if (command.parser->parsed()) return command.run();
  }
  std::cerr << app.help();
  return ExitCode::bad_input;
}

}  // namespace

int run_program(int argc, char** argv, const Cluster& cluster) {
  occupy_closed_standard_streams();
  const ExitCode code = throwing_errors([&] { return run_command(argc, argv, cluster); });
  if (!std::cout.flush()) throw MachineError("cannot write to standard output");
  return static_cast<int>(code);
}

int report_failure(const std::exception& failure) {
  // A signal also breaks off waits, whose errors are then beside the point.
  const bool is_side_effect = was_asked_to_stop() && cause_of(failure) != Error::Cause::cancelled;
  std::cerr << fmt::format("raykiln: {}\n", is_side_effect ? "interrupted" : failure.what());
  if (was_asked_to_stop()) return 128 + stop_signal();
  return static_cast<int>(cause_of(failure) == Error::Cause::input ? ExitCode::bad_input
                                                                   : ExitCode::machine_failed);
}

}  // namespace raykiln
