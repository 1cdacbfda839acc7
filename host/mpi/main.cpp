#include <iostream>
#include <sstream>

#include "host/cli/program.h"
#include "host/mpi/follower.h"
#include "host/mpi/leader.h"

namespace raykiln {
namespace {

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
    const Cluster cluster{mail.ranks(), mail.local_rank(), mail.local_ranks()};
    if (mail.rank() == 0) return lead(argc, argv, cluster);
    follow(argc, argv, cluster);
    return 0;
  } catch (const std::exception& failure) {
    return report_failure(failure);
  }
}
