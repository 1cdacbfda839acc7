#pragma once

#include <thrust/copy.h>
#include <thrust/device_free.h>
#include <thrust/device_malloc_allocator.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/tabulate.h>
#include <thrust/transform.h>

#include "cuda/gpu_memory.h"
#include "host/backend/backend.h"
#include "host/backend/tuning.h"
#include "host/scene/host_scene.h"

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
  ThrustBackend(const HostScene& scene, const ImageSettings& image, const Tuning& tuning,
                Launcher launcher)
      : launcher_(launcher), tuning_(tuning) {
    launcher_.select();
    require_gpu_memory(bytes_of(scene) + tuning.buffer_bytes(image) + launcher_.stack_bytes(),
                       launcher_.free_bytes());
    scene_ = upload(scene);
    groups_ = DeviceArray<GroupSum>(tuning.slots_for(image));
    pixels_ = DeviceArray<PixelSum>(largest_tile(image.size.area()));
    states_ = DeviceArray<PixelState>(pixels_.size());
    tally_ = DeviceArray<LaunchTally>(1);
    means_ = DeviceArray<Rgb>(pixels_.size());
  }

  ~ThrustBackend() override { launcher_.try_to_select(); }

  [[nodiscard]] LaunchSlots launch_slots() const override {
    const LaunchSlots wanted = launcher_.launch_slots();
    return {wanted.least, std::min(wanted.most, static_cast<uint32_t>(groups_.size()))};
  }

  Counters trace(const Launch& launch, std::span<const PixelSum> earlier) override {
    launcher_.select();
    if (!earlier.empty()) thrust::copy_n(earlier.data(), earlier.size(), pixels_.begin());
    const SceneView view =
        scene_.template map<ConstPointer>([](const auto& array) { return array.data().get(); });
    thrust::tabulate(states_.begin(), states_.begin() + launch.tile.pixels,
                     StartPixel{view, launch.tile});
    tally_[0] = LaunchTally{};
    launcher_.launch({view, launch, tuning_.schedule, states_.data().get(), groups_.data().get(),
                      tally_.data().get()});
    thrust::for_each_n(thrust::device, thrust::counting_iterator<uint32_t>(0), launch.tile.pixels,
                       FoldPixel{launch, groups_.data().get(), pixels_.data().get()});
    return LaunchTally(tally_[0]).counters;
  }

  void read_sums(std::span<PixelSum> sums) override {
    launcher_.select();
    thrust::copy_n(pixels_.begin(), sums.size(), sums.data());
  }

  void read_means(uint32_t samples, std::span<Rgb> means) override {
    launcher_.select();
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
  DeviceArray<GroupSum> groups_;
  DeviceArray<PixelSum> pixels_;
  DeviceArray<Rgb> means_;
  DeviceArray<PixelState> states_;
  DeviceArray<LaunchTally> tally_;
};

}  // namespace raykiln
