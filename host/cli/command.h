#pragma once

#include <cstdint>
#include <functional>

namespace CLI {
class App;
}

namespace raykiln {

struct Cluster;

enum class ExitCode : uint8_t { success = 0, difference = 1, bad_input = 2, machine_failed = 3 };

/// A subcommand: what its options were added to, and what runs once they are parsed.
struct Command {
  CLI::App* parser;
  std::function<ExitCode()> run;
};

Command add_render_command(CLI::App& app, const Cluster& cluster);
Command add_bench_command(CLI::App& app);
Command add_diff_command(CLI::App& app);
Command add_check_command(CLI::App& app);
Command add_devices_command(CLI::App& app);

}  // namespace raykiln
