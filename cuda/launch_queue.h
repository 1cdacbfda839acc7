#pragma once

#include <cuda_runtime_api.h>

#include <memory>

#include "cuda/launch_plan.h"

namespace raykiln {

/// Work for the current GPU that runs in order, and alongside that of other queues.
///
/// A launch fills the GPU. The short steps around it have a stream of higher priority, or they
/// would wait for the launches of all the other queues.
class LaunchQueue {
 public:
  LaunchQueue();

  /// For the short steps.
  [[nodiscard]] cudaStream_t stream() const { return steps_.get(); }

  void launch(const LaunchPlan& plan, const Kernel& kernel) const;

  /// Waits for all that is queued, and then for the copy. It leaves the core to other threads.
  void copy(void* to, const void* from, size_t bytes) const;

 private:
  struct Release {
    void operator()(cudaStream_t stream) const { static_cast<void>(cudaStreamDestroy(stream)); }
    void operator()(cudaEvent_t event) const { static_cast<void>(cudaEventDestroy(event)); }
  };
  using Stream = std::unique_ptr<CUstream_st, Release>;

  static Stream make_stream(int priority);
  void order(const Stream& earlier, const Stream& later) const;

  Stream steps_, launches_;
  std::unique_ptr<CUevent_st, Release> event_;
};

}  // namespace raykiln
