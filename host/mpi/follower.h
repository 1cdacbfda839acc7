#pragma once

#include <mutex>

#include "host/render/cluster.h"
#include "host/render/workers.h"

namespace raykiln {

class MpiFollower final : public Follower, private TaskSource {
 public:
  void follow(const Backends& backends, const Fingerprint& fingerprint) override;

  /// Its last word, which the leader prints if the render is still on.
  static void leave(const std::exception& reason);

 private:
  std::optional<Task> take(WorkSize size) override;
  void deliver(Outcome outcome) override;
  void fail(std::exception_ptr error) override;

  std::mutex mutex_;  // Each of its GPUs has a thread.
  std::exception_ptr failure_;
};

}  // namespace raykiln
