#pragma once

#include "host/mpi/mail.h"
#include "host/render/cluster.h"

namespace raykiln {

class MpiLeader final : public Leader {
 public:
  explicit MpiLeader(int followers) : followers_(followers) {}

  uint32_t muster(const Fingerprint& fingerprint) override;
  void relay(WorkerPool& pool) override;

  /// Stops the followers, however the render ended, and waits until all have left.
  void dismiss();

 private:
  /// Throws the failure that made the sender leave.
  [[noreturn]] void mourn(const Letter& letter);

  int followers_;  // Those that have not left.
};

}  // namespace raykiln
