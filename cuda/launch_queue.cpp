#include "cuda/launch_queue.h"

#include <cstring>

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

void LaunchQueue::reserve(size_t bytes) {
  if (bytes <= pinned_bytes_) return;
  wait();
  pinned_bytes_ = 0;
  pinned_.reset();
  void* memory = nullptr;
  RAYKILN_CUDA_CHECK(cudaMallocHost(&memory, bytes));
  pinned_.reset(static_cast<char*>(memory));
  pinned_bytes_ = bytes;
}

char* LaunchQueue::stage(size_t bytes) {
  if (staged_bytes_ + bytes > pinned_bytes_) reserve((staged_bytes_ + bytes) * 3 / 2);
  return pinned_.get() + std::exchange(staged_bytes_, staged_bytes_ + bytes);
}

void LaunchQueue::upload(void* to, const void* from, size_t bytes) {
  if (bytes == 0) return;
  const void* const staged = std::memcpy(stage(bytes), from, bytes);
  RAYKILN_CUDA_CHECK(cudaMemcpyAsync(to, staged, bytes, cudaMemcpyHostToDevice, stream()));
}

void LaunchQueue::download(void* to, const void* from, size_t bytes) {
  char* const staged = stage(bytes);
  RAYKILN_CUDA_CHECK(cudaMemcpyAsync(staged, from, bytes, cudaMemcpyDeviceToHost, stream()));
  downloads_.push_back({to, staged, bytes});
}

void LaunchQueue::wait() {
  const std::vector<Download> downloads = std::exchange(downloads_, {});
  RAYKILN_CUDA_CHECK(cudaEventRecord(event_.get(), stream()));
  RAYKILN_CUDA_CHECK(cudaEventSynchronize(event_.get()));
  for (const auto& [to, staged, bytes] : downloads) std::memcpy(to, staged, bytes);
  staged_bytes_ = 0;
}

}  // namespace raykiln
