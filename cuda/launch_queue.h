#pragma once

#include <cuda_runtime_api.h>

#include <memory>
#include <vector>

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

  // Copies go through pinned memory, so that they wait for nothing.

  /// Makes room for so many bytes of copies between waits.
  void reserve(size_t bytes);
  /// `from` is free again once this returns.
  void upload(void* to, const void* from, size_t bytes);
  /// The bytes have arrived once `wait` returns.
  void download(void* to, const void* from, size_t bytes);

  /// For all that is queued. It leaves the core to other threads.
  void wait();

 private:
  struct Release {
    void operator()(cudaStream_t stream) const { static_cast<void>(cudaStreamDestroy(stream)); }
    void operator()(cudaEvent_t event) const { static_cast<void>(cudaEventDestroy(event)); }
    void operator()(char* pinned) const { static_cast<void>(cudaFreeHost(pinned)); }
  };
  using Stream = std::unique_ptr<CUstream_st, Release>;

  struct Download {
    void* to;
    const char* staged;
    size_t bytes;
  };

  static Stream make_stream(int priority);
  void order(const Stream& earlier, const Stream& later) const;
  char* stage(size_t bytes);

  Stream steps_, launches_;
  std::unique_ptr<CUevent_st, Release> event_;
  std::unique_ptr<char, Release> pinned_;
  size_t pinned_bytes_ = 0, staged_bytes_ = 0;
  std::vector<Download> downloads_;
};

}  // namespace raykiln
