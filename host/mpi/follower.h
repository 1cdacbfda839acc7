#pragma once

#include <mutex>

#include "host/render/cluster.h"
#include "host/render/task.h"

namespace raykiln {

class MpiFollower final : public Follower, private TaskSource {
 public:
  void follow(const Backends& backends, const Recipe& recipe,
              const Fingerprint& fingerprint) override;

  /// Its last word, which the leader prints if the render is still on.
  static void leave(const std::exception& reason);

 private:
  std::optional<Task> take(Appetite appetite) override;
  void deliver(Outcome outcome) override;
  void fail(std::exception_ptr error) override;

  std::mutex mutex_;  // Each of its GPUs has a thread.
  std::exception_ptr failure_;
};

}  // namespace raykiln
