#include "host/cli/device_options.h"

#include "host/cli/options.h"
#include "host/input/limits.h"
#include "physics/transport/path_pool.h"

namespace raykiln {

void DeviceOptions::add_to(CLI::App& command) {
  add_number(command, "-t,--threads", threads, 1U, limits::threads,
             "Host threads [the cores this process may use]");

  const std::string group = "Tuning, which changes no pixel";
  const auto add = [&](const std::string& flag, uint32_t& value, uint32_t most,
                       std::string_view help) {
    add_number(command, flag, value, 1U, most, fmt::format("{} [{}]", help, value))->group(group);
  };
  add("--regenerate-at", tuning.schedule.regenerate_at, warp_size,
      "Idle lanes at which a warp takes new rays");
  add("--groups-per-thread", tuning.schedule.groups_per_thread, 1024,
      "Groups of 16 samples that a warp claims for each thread");
  add("--leaf-size", tuning.leaf_size, BvhLink::max_leaf_size, "Most primitives in a BVH leaf");
  add("--streams", tuning.streams, 8, "Launches that a GPU has at a time");
  add("--launch-groups", tuning.launch_slots, 1U << 28, "Most groups in a launch");
  add_number(command, "--pool-size", tuning.schedule.pool_size, warp_size, max_pool_size,
             "Paths that a warp has in flight [64, or what the GPU has room for]")
      ->group(group);
  add_number(command, "--band-height", tuning.band_rows, 1U, limits::side,
             "Rows that are encoded together [a few megabytes' worth]")
      ->group(group);
  const auto parse_block_size = [](std::string_view text) {
    const auto size = parse_number(text, warp_size, Tuning::max_block_size);
    return size && *size % warp_size == 0 ? size : std::nullopt;
  };
  add_parsed(command, "--block-size", tuning.block_size,
             "Threads in a block [the fewest that fill the GPU]",
             fmt::format("a multiple of {} up to {}", warp_size, Tuning::max_block_size),
             parse_block_size)
      ->type_name("N")
      ->group(group);
}

}  // namespace raykiln
