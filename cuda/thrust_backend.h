#pragma once

#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>

#include "cuda/uploaded_scene.h"
#include "host/backend/backend.h"
#include "host/backend/tuning.h"

namespace raykiln {

/// Each kernel may have to wait for another stream's launch, so this one does three things.
struct BeginLaunch {
  StartPixel start;
  Accumulator film;
  PixelState* states;
  LaunchTally* tally;
  bool is_first;

  RAYKILN_HD void operator()(uint32_t turn) const {
    if (turn == 0) *tally = {is_first ? Counters{} : tally->counters};
    if (film.launch.continues_a_group()) film.begin(turn);
    states[turn] = start(turn);
  }
};

struct EndLaunch {
  Accumulator film;

  RAYKILN_HD void operator()(uint32_t turn) const { film.fold(turn); }
};

/// One stream of the `cuda` back end, but for the launches and copies, which `Launcher` supplies.
/// It uses Thrust alone, so tests can run it on a host system with a loop in the launch's place.
template <class Launcher>
class ThrustBackend final : public Backend {
 public:
  /// The launcher's GPU must be the current one, and hold the scene. Of its streams, one keeps the
  /// scene up to date. The buffers begin large enough for a plain render of the image.
  ThrustBackend(std::shared_ptr<UploadedScene> scene, bool updates_scene,
                const ImageSettings& image, const Tuning& tuning, Launcher launcher)
      : launcher_(std::move(launcher)),
        tuning_(tuning),
        scene_(std::move(scene)),
        updates_scene_(updates_scene) {
    const size_t pixels = longest_span(image.size.area());
    groups_.reserve(tuning.slots_for(image));
    states_.reserve(pixels);
    records_.reserve(pixels * sizeof(Vec3d));
    pixels_.reserve(pixels * sizeof(Rgb));
    launcher_.reserve(pixels * sizeof(Rgb) + 2 * sizeof(ToneCurve));
  }

  ~ThrustBackend() override { launcher_.try_to_select(); }

  [[nodiscard]] LaunchSlots launch_slots() const override {
    const LaunchSlots wanted = launcher_.launch_slots();
    return {wanted.least, std::min(wanted.most, tuning_.launch_slots)};
  }

  Counters run(const Work& work, char* result) override {
    launcher_.select();
    char* const records = records_.reserve(work.record_bytes());
    launcher_.upload(records, work.earlier.data(), work.earlier.size());
    uint32_t* const chosen = chosen_.reserve(work.chosen.size());
    launcher_.upload(chosen, work.chosen.data(), std::span(work.chosen).size_bytes());

    size_t most_slots = 0;
    for (const Launch& launch : work.launches)
      most_slots = std::max(most_slots, size_t{launch.slots()} * launch.planes());
    GroupSum* const groups = groups_.reserve(most_slots);
    PixelState* const states = states_.reserve(work.pixels);
    LaunchTally* const tally = tally_.reserve(1);
    const SceneView view = with_constants(scene_->view(), work.constants);
    bool is_first = true;
    for (Launch launch : work.launches) {
      if (launch.chosen != nullptr) launch.chosen = chosen + (launch.chosen - work.chosen.data());
      const Accumulator film{launch, work.layout, records, groups};
      for_each(launch.turns,
               BeginLaunch{{view, launch}, film, states, tally, std::exchange(is_first, false)});
      launcher_.launch({view, launch, tuning_.schedule, states, groups, tally});
      for_each(launch.turns, EndLaunch{film});
    }

    Counters counters;
    launcher_.download(result,
                       work.development ? develop(work, *work.development, records) : records,
                       work.result_bytes());
    if (!is_first) launcher_.download(&counters, &tally->counters, sizeof counters);
    launcher_.wait();
    return counters;
  }

  void update() override {
    launcher_.select();
    if (updates_scene_) scene_->update();
  }

 private:
  template <class Step>
  void for_each(uint32_t count, Step step) {
    thrust::for_each_n(launcher_.policy(), thrust::counting_iterator<uint32_t>(0), count, step);
  }

  const char* develop(const Work& work, const Work::Development& to, const char* records) {
    ToneCurve* const curve = curve_.reserve(1);
    launcher_.upload(curve, &to.curve, sizeof to.curve);
    char* const pixels = pixels_.reserve(work.result_bytes());
    for_each(work.pixels, Developer{work.layout, to.samples, to.type, curve, records, pixels});
    return pixels;
  }

  Launcher launcher_;
  Tuning tuning_;
  std::shared_ptr<UploadedScene> scene_;
  bool updates_scene_;
  DeviceBuffer<GroupSum> groups_;
  DeviceBuffer<PixelState> states_;
  DeviceBuffer<char> records_, pixels_;
  DeviceBuffer<uint32_t> chosen_;
  DeviceBuffer<ToneCurve> curve_;
  DeviceBuffer<LaunchTally> tally_;
};

}  // namespace raykiln
