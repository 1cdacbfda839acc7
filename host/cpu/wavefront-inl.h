// Highway includes this file once for each vector target.
#if defined(RAYKILN_WAVEFRONT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYKILN_WAVEFRONT_INL_H
#undef RAYKILN_WAVEFRONT_INL_H
#else
#define RAYKILN_WAVEFRONT_INL_H
#endif

#include <span>

#include "host/cpu/batch-inl.h"
#include "host/cpu/shadows-inl.h"
#include "host/cpu/sorter-inl.h"
#include "physics/transport/surface_tracer.h"

HWY_BEFORE_NAMESPACE();
namespace raykiln::HWY_NAMESPACE {

/// One thread's means of tracing a launch, a batch of slots at a time.
template <class Bounce>
class Wavefront {
 public:
  Wavefront(const SceneView& scene, const WideBvh<lanes>& bvh, const HitLabels& labels)
      : scene_(scene),
        finder_(scene_, bvh),
        sorter_(scene_, labels, finder_, radiance_),
        shadows_(finder_, radiance_),
        bounce_(scene_, sorter_, shadows_, radiance_) {}

  static uint32_t slots_per_batch(const Launch& launch) {
    return batch_size / std::bit_ceil(samples_per_slot(launch));
  }

  /// Fills `sums`, which are the launch's slots from `first_slot` on.
  Counters trace(const Launch& launch, uint32_t first_slot, std::span<GroupSum> sums) {
    Counters counters;
    size_t count = start_paths(launch, first_slot, sums.size());
    if (launch.pass == Pass::light) {
      for (size_t side = 0; count > 0; side = 1 - side)
        count = bounce_.run(paths_[side], count, paths_[1 - side], counters);
    } else {
      describe_hits(launch.pass, count);
      counters.rays = count;
    }
    sum_samples(launch, sums);
    for (const GroupSum& sum : sums) counters.rejected_samples += sum.rejected_samples();
    return counters;
  }

 private:
  struct Slot {
    Pixel pixel;
    uint32_t key;
    uint32_t first_sample;
  };

  static uint32_t samples_per_slot(const Launch& launch) {
    return std::min(launch.samples.size(), samples_per_group);
  }

  size_t start_paths(const Launch& launch, uint32_t first_slot, size_t slot_count) {
    for_each_scalar_row(slot_count, [=, this](size_t i) {
      const uint32_t slot = first_slot + static_cast<uint32_t>(i);
      const Pixel pixel = launch.tile.pixel_at(slot % launch.tile.pixels);
      slots_.set(i, {pixel, pixel_key(scene_.constants, pixel),
                     launch.samples.begin + slot / launch.tile.pixels * samples_per_group});
    });
    for_each_row(batch_size, [this](size_t i) { radiance_.set(i, Rgb{}); });
    size_t count = 0;
    for (uint32_t offset = 0; offset < samples_per_slot(launch); ++offset) {
      // Only the last group can be short, and its slots come last.
      while (slot_count > 0 &&
             slots_.get(slot_count - 1).first_sample + offset >= launch.samples.end)
        --slot_count;
      const uint32_t first_row = offset * slots_per_batch(launch);
      const auto start_through = [=, this](Camera camera, auto has_lens) {
        for_each_row(slot_count, [=, this](size_t i) {
          Camera known = camera;
          known.lens_radius = has_lens ? camera.lens_radius : 0;
          const Slot slot = slots_.get(i);
          const Sampler sampler(slot.key, slot.first_sample + offset);
          paths_[0].set(count + i, {start_path(known, slot.pixel, sampler),
                                    first_row + static_cast<uint32_t>(i)});
        });
      };
      // A vector loop takes both sides of a branch, so one with no lens is compiled apart.
      if (scene_.constants.camera.lens_radius > 0) {
        start_through(scene_.constants.camera, std::true_type());
      } else {
        start_through(scene_.constants.camera, std::false_type());
      }
      count += slot_count;
    }
    return count;
  }

  void describe_hits(Pass pass, size_t count) {
    sorter_.sort(paths_[0], count, [&, this](const Arrivals& arrivals, const auto& materials) {
      for_each_scalar_row(arrivals.count, [&, this](size_t i) {
        radiance_.set(
            arrivals.paths.get(i).sample,
            describe_hit(pass, arrivals.hits.get(i), arrivals.surfaces.get(i), materials.get(i)));
      });
    });
  }

  void sum_samples(const Launch& launch, std::span<GroupSum> sums) {
    for_each_row(sums.size(), [this](size_t i) { sums_.set(i, GroupSum{}); });
    for (uint32_t offset = 0; offset < samples_per_slot(launch); ++offset) {
      const size_t first_row = size_t{offset} * slots_per_batch(launch);
      for_each_row(sums.size(), [=, this](size_t i) {
        GroupSum sum = sums_.get(i);
        sum.add_sample(radiance_.get(first_row + i));
        sums_.set(i, sum);
      });
    }
    for (size_t i = 0; i < sums.size(); ++i) sums[i] = sums_.get(i);
  }

  SceneView scene_;
  Batch<Slot> slots_;
  SampleRadiance radiance_;
  Batch<GroupSum> sums_;
  std::array<Batch<BatchPath>, 2> paths_;
  HitFinder finder_;
  Sorter sorter_;
  Shadows shadows_;
  Bounce bounce_;
};

}  // namespace raykiln::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
