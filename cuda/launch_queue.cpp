#include "cuda/launch_queue.h"

#include "cuda/check.h"

namespace raykiln {

LaunchQueue::LaunchQueue() {
  int lowest = 0;
  int highest = 0;
  RAYKILN_CUDA_CHECK(cudaDeviceGetStreamPriorityRange(&lowest, &highest));
  steps_ = make_stream(highest);
  launches_ = make_stream(lowest);
  cudaEvent_t event = nullptr;
  RAYKILN_CUDA_CHECK(
      cudaEventCreateWithFlags(&event, cudaEventBlockingSync | cudaEventDisableTiming));
  event_.reset(event);
}

LaunchQueue::Stream LaunchQueue::make_stream(int priority) {
  cudaStream_t stream = nullptr;
  RAYKILN_CUDA_CHECK(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, priority));
  return Stream(stream);
}

void LaunchQueue::launch(const LaunchPlan& plan, const Kernel& kernel) const {
  order(steps_, launches_);
  plan.launch(kernel, launches_.get());
  order(launches_, steps_);
}

void LaunchQueue::order(const Stream& earlier, const Stream& later) const {
  RAYKILN_CUDA_CHECK(cudaEventRecord(event_.get(), earlier.get()));
  RAYKILN_CUDA_CHECK(cudaStreamWaitEvent(later.get(), event_.get()));
}

void LaunchQueue::copy(void* to, const void* from, size_t bytes) const {
  // The copy would wait too, but by spinning.
  RAYKILN_CUDA_CHECK(cudaEventRecord(event_.get(), stream()));
  RAYKILN_CUDA_CHECK(cudaEventSynchronize(event_.get()));
  RAYKILN_CUDA_CHECK(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream()));
  RAYKILN_CUDA_CHECK(cudaStreamSynchronize(stream()));
}

}  // namespace raykiln
