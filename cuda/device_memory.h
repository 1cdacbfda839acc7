#pragma once

#include <thrust/device_free.h>
#include <thrust/device_malloc.h>
#include <thrust/device_malloc_allocator.h>
#include <thrust/device_vector.h>

#include <memory>

// The tests hold this code twice, for the GPU and for Thrust's host system, so each has its own
// names.
#ifdef __CUDACC__
#define RAYKILN_THRUST_SYSTEM on_gpu
#else
#define RAYKILN_THRUST_SYSTEM on_host
#endif

namespace raykiln::inline RAYKILN_THRUST_SYSTEM {

/// After a fault on the GPU, freeing fails too. Thrust's own allocator would then throw from a
/// destructor, and end the process before the fault is reported.
struct FreeForgivingly {
  void operator()(void* memory) const noexcept {
    try {
      thrust::device_free(thrust::device_pointer_cast(memory));
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
    }
  }
};

template <class T>
struct ForgivingAllocator : thrust::device_malloc_allocator<T> {
  template <class U>
  struct rebind {  // NOLINT(readability-identifier-naming)
    using other = ForgivingAllocator<U>;
  };

  void deallocate(thrust::device_ptr<T> memory, size_t /*count*/) noexcept {
    FreeForgivingly()(memory.get());
  }
};

template <class T>
using DeviceArray = thrust::device_vector<T, ForgivingAllocator<T>>;

/// Scratch memory. Unlike a vector, it runs no kernel to fill itself, which would wait for the
/// launches of other streams.
template <class T>
class DeviceBuffer {
 public:
  /// If it has to grow, its contents are lost.
  T* reserve(size_t count) {
    if (count > capacity_) {
      const size_t grown = std::max(count, std::exchange(capacity_, 0) * 5 / 4);
      memory_.reset();
      memory_.reset(thrust::device_malloc<T>(grown).get());
      capacity_ = grown;
    }
    return memory_.get();
  }

 private:
  std::unique_ptr<T, FreeForgivingly> memory_;
  size_t capacity_ = 0;
};

}  // namespace raykiln::inline RAYKILN_THRUST_SYSTEM
