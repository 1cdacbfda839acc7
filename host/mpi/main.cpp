#include <sched.h>

#include <iostream>
#include <sstream>

#include "cuda/gpus.h"
#include "host/cli/program.h"
#include "host/mpi/follower.h"
#include "host/mpi/leader.h"

namespace raykiln {
namespace {

// A launcher may or may not have divided a machine among its ranks.

std::string visible_gpus() {
  std::string uuids;
  for (const Gpu& gpu : find_gpus().gpus) uuids += gpu.uuid;
  return uuids;
}

std::string allowed_cores() {
  cpu_set_t cores{};
  sched_getaffinity(0, sizeof cores, &cores);
  return std::string(packed(cores));
}

int lead(int argc, char** argv, Cluster cluster) {
  MpiLeader leader(static_cast<int>(cluster.ranks) - 1);
  cluster.leader = &leader;
  int code = 0;
  try {
    code = run_program(argc, argv, cluster);
  } catch (const std::exception& failure) {
    code = report_failure(failure);
  }
  leader.dismiss();
  return code;
}

/// Only the leader speaks, and its exit code is the job's. A follower that exited with an error
/// would have the job killed before the checkpoint is saved.
void follow(int argc, char** argv, Cluster cluster) {
  MpiFollower follower;
  cluster.follower = &follower;
  std::stringbuf unheard;
  std::streambuf* const out = std::cout.rdbuf(&unheard);
  std::streambuf* const err = std::cerr.rdbuf(&unheard);
  try {
    run_program(argc, argv, cluster);
    // After a render, the leader no longer listens.
    MpiFollower::leave(InputError("it was not asked to render"));
  } catch (const std::exception& failure) {
    MpiFollower::leave(failure);
  }
  std::cout.rdbuf(out);
  std::cerr.rdbuf(err);
}

}  // namespace
}  // namespace raykiln

int main(int argc, char** argv) {
  using namespace raykiln;
  try {
    const Mail mail(argc, argv);
    const Seat seat = Mail::seat_in_world();
    const Cluster cluster{seat.count, Mail::seat_at(visible_gpus()),
                          Mail::seat_at(allowed_cores())};
    if (seat.index == 0) return lead(argc, argv, cluster);
    follow(argc, argv, cluster);
    return 0;
  } catch (const std::exception& failure) {
    return report_failure(failure);
  }
}
