#pragma once

#include "host/backend/backend.h"
#include "host/film/fingerprint.h"

namespace raykiln {

class WorkerPool;

/// The one process of a cluster that hands out tasks and writes the files. It renders too.
class Leader {
 public:
  virtual ~Leader() = default;

  /// Waits until all followers are ready, and returns the number of their back ends. Throws if one
  /// failed, or is about to render something else.
  virtual uint32_t muster(const Fingerprint& fingerprint) = 0;

  /// Passes the pool's tasks to them, and their outcomes back, until the pool is dismissed.
  virtual void relay(WorkerPool& pool) = 0;
};

class Follower {
 public:
  virtual ~Follower() = default;

  /// Does the leader's tasks until there are no more.
  virtual void follow(const Backends& backends, const Fingerprint& fingerprint) = 0;
};

/// A place among some ranks.
struct Seat {
  uint32_t index = 0, count = 1;
};

/// This process's place among those that render one image together. It has at most one role.
struct Cluster {
  uint32_t ranks = 1;
  Seat at_gpus, at_cores;  ///< Among those that were given the same ones, which they divide.
  Leader* leader = nullptr;
  Follower* follower = nullptr;
};

}  // namespace raykiln
