#pragma once

#include <exception>

#include "host/render/cluster.h"

namespace raykiln {

/// Runs the command line, and returns the exit code unless it throws. In a cluster, the one command
/// is `render`.
int run_program(int argc, char** argv, const Cluster& cluster = {});

/// Prints the failure, and returns its exit code.
int report_failure(const std::exception& failure);

}  // namespace raykiln
