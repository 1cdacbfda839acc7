#pragma once

#include <thrust/copy.h>
#include <thrust/device_free.h>
#include <thrust/device_malloc_allocator.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>

#include "cuda/gpu_memory.h"
#include "host/backend/backend.h"
#include "host/backend/flatten.h"
#include "host/backend/tuning.h"

namespace raykiln {

/// After a fault on the GPU, freeing fails too. Thrust's own allocator would then throw from a
/// destructor, and end the process before the fault is reported.
template <class T>
struct ForgivingAllocator : thrust::device_malloc_allocator<T> {
  template <class U>
  struct rebind {  // NOLINT(readability-identifier-naming)
    using other = ForgivingAllocator<U>;
  };

  void deallocate(thrust::device_ptr<T> memory, size_t /*count*/) noexcept {
    try {
      thrust::device_free(memory);
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
    }
  }
};

struct CountersOf {
  RAYKILN_HD Counters operator()(const GroupSum& group) const { return group.counters(); }
};

struct AddCounters {
  RAYKILN_HD Counters operator()(Counters a, Counters b) const { return a + b; }
};

struct MeanOver {
  uint32_t samples;

  RAYKILN_HD Rgb operator()(const PixelSum& pixel) const { return pixel.mean(samples); }
};

/// The `cuda` back end but for the launch itself, which `Launcher` supplies. It uses Thrust alone,
/// so tests can run it on a host system with a loop in the launch's place.
template <class Launcher>
class ThrustBackend final : public Backend {
 public:
  /// Throws `TooLargeForGpu` before it allocates anything there.
  ThrustBackend(SceneDescription scene, const Tuning& tuning, Launcher launcher)
      : launcher_(launcher), tuning_(tuning) {
    const ImageSettings image = scene.image;
    const HostScene flat = flatten_for_kernel(std::move(scene), tuning.leaf_size);
    require_gpu_memory(bytes_of(flat) + tuning.buffer_bytes(image), launcher.free_bytes());
    scene_ = upload(flat);
    groups_ = DeviceArray<GroupSum>(tuning.slots_for(image));
    pixels_ = DeviceArray<PixelSum>(std::min<uint64_t>(image.size.area(), max_tile_pixels));
    means_ = DeviceArray<Rgb>(pixels_.size());
  }

  [[nodiscard]] LaunchSlots launch_slots() const override {
    return {.least = launcher_.resident_threads(scene_.constants.tracer) *
                     tuning_.schedule.groups_per_thread,
            .most = static_cast<uint32_t>(groups_.size())};
  }

  void start_tile(Rect tile) override {
    tile_ = tile;
    thrust::fill_n(pixels_.begin(), tile.area(), PixelSum{});
  }

  Counters add_samples(SampleRange samples) override {
    const Launch launch{tile_, samples};
    const SceneView view =
        scene_.template map<ConstPointer>([](const auto& array) { return array.data().get(); });
    launcher_.launch(Kernel{view, launch, tuning_.schedule, groups_.data().get()});
    thrust::for_each_n(thrust::device, thrust::counting_iterator<uint32_t>(0), launch.pixels(),
                       FoldPixel{launch, groups_.data().get(), pixels_.data().get()});
    return thrust::transform_reduce(groups_.begin(), groups_.begin() + launch.slots(), CountersOf{},
                                    Counters{}, AddCounters{});
  }

  void resolve(uint32_t samples, std::span<Rgb> means) override {
    const auto count = std::ssize(means);
    thrust::transform(pixels_.begin(), pixels_.begin() + count, means_.begin(), MeanOver{samples});
    thrust::copy(means_.begin(), means_.begin() + count, means.data());
  }

 private:
  template <class T>
  using DeviceArray = thrust::device_vector<T, ForgivingAllocator<T>>;

  static FlatScene<DeviceArray> upload(const HostScene& scene) {
    return scene.map<DeviceArray>([]<class T>(const HostArray<T>& array) {
      // Thrust would hand an empty array's null pointer to memmove.
      return array.empty() ? DeviceArray<T>() : DeviceArray<T>(array);
    });
  }

  Launcher launcher_;
  Tuning tuning_;
  FlatScene<DeviceArray> scene_{};
  Rect tile_{};
  DeviceArray<GroupSum> groups_;
  DeviceArray<PixelSum> pixels_;
  DeviceArray<Rgb> means_;
};

}  // namespace raykiln
