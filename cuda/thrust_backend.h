#pragma once

#include <thrust/device_free.h>
#include <thrust/device_malloc_allocator.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>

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

// Each kernel may have to wait for another stream's launch, so these do two things each.

struct BeginLaunch {
  StartPixel start;
  PixelState* states;
  LaunchTally* tally;

  RAYKILN_HD void operator()(uint32_t turn) const {
    if (turn == 0) *tally = {};
    states[turn] = start(turn);
  }
};

struct EndLaunch {
  FoldPixel fold;
  Rgb* means;

  RAYKILN_HD void operator()(uint32_t turn) const {
    fold(turn);
    const uint32_t index = fold.launch.tile.index_of(turn);
    means[index] = fold.pixels[index].mean(fold.launch.samples.end);
  }
};

/// One stream of the `cuda` back end, but for the launches and copies, which `Launcher` supplies.
/// It uses Thrust alone, so tests can run it on a host system with a loop in the launch's place.
template <class Launcher>
class ThrustBackend final : public Backend {
 public:
  template <class T>
  using DeviceArray = thrust::device_vector<T, ForgivingAllocator<T>>;
  using SharedScene = std::shared_ptr<const FlatScene<DeviceArray>>;

  /// To the current GPU, for all its streams.
  static SharedScene upload(const HostScene& scene) {
    return std::make_shared<FlatScene<DeviceArray>>(
        scene.map<DeviceArray>([]<class T>(const HostArray<T>& array) {
          // Thrust would hand an empty array's null pointer to memmove.
          return array.empty() ? DeviceArray<T>() : DeviceArray<T>(array);
        }));
  }

  /// The launcher's GPU must be the current one, and hold the scene.
  ThrustBackend(SharedScene scene, const ImageSettings& image, const Tuning& tuning,
                Launcher launcher)
      : launcher_(std::move(launcher)),
        schedule_(tuning.schedule),
        scene_(std::move(scene)),
        groups_(tuning.slots_for(image)),
        pixels_(largest_tile(image.size.area())),
        means_(pixels_.size()),
        states_(pixels_.size()),
        tally_(1) {}

  ~ThrustBackend() override { launcher_.try_to_select(); }

  [[nodiscard]] LaunchSlots launch_slots() const override {
    const LaunchSlots wanted = launcher_.launch_slots();
    return {wanted.least, std::min(wanted.most, static_cast<uint32_t>(groups_.size()))};
  }

  Counters trace(const Launch& launch, std::span<const PixelSum> earlier) override {
    launcher_.select();
    if (!earlier.empty()) launcher_.copy(raw(pixels_), earlier.data(), earlier.size_bytes());
    const SceneView view =
        scene_->template map<ConstPointer>([](const auto& array) { return raw(array); });
    const auto for_each_turn = [&](auto step) {
      thrust::for_each_n(launcher_.policy(), thrust::counting_iterator<uint32_t>(0),
                         launch.tile.pixels, step);
    };
    for_each_turn(BeginLaunch{{view, launch.tile}, raw(states_), raw(tally_)});
    launcher_.launch({view, launch, schedule_, raw(states_), raw(groups_), raw(tally_)});
    for_each_turn(EndLaunch{{launch, raw(groups_), raw(pixels_)}, raw(means_)});
    Counters counters;
    launcher_.copy(&counters, &raw(tally_)->counters, sizeof counters);
    return counters;
  }

  void read_sums(std::span<PixelSum> sums) override {
    launcher_.select();
    launcher_.copy(sums.data(), raw(pixels_), sums.size_bytes());
  }

  void read_means(std::span<Rgb> means) override {
    launcher_.select();
    launcher_.copy(means.data(), raw(means_), means.size_bytes());
  }

 private:
  template <class Array>
  static auto* raw(Array& array) {
    return array.data().get();
  }

  Launcher launcher_;
  KernelSchedule schedule_;
  SharedScene scene_;
  DeviceArray<GroupSum> groups_;
  DeviceArray<PixelSum> pixels_;
  DeviceArray<Rgb> means_;
  DeviceArray<PixelState> states_;
  DeviceArray<LaunchTally> tally_;
};

}  // namespace raykiln
