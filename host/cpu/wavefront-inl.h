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

  /// Fills so many of the launch's slots, from `first_slot` on, in each plane of `sums`.
  Counters trace(const RenderConstants& constants, const Launch& launch, uint32_t first_slot,
                 uint32_t slots, std::span<GroupSum> sums) {
    static_cast<RenderConstants&>(scene_.constants) = constants;
    Counters counters;
    size_t count = start_paths(launch, first_slot, slots);
    if (launch.pass == Pass::light) {
      for (size_t side = 0; count > 0; side = 1 - side)
        count = bounce_.run(paths_[side], count, paths_[1 - side], counters);
    } else {
      counters.rays = describe_hits(launch, count);
    }
    for (uint32_t plane = 0; plane < launch.planes(); ++plane) {
      if (!launch.needs(plane)) continue;
      counters.rejected_samples += sum_samples(
          launch, samples_of(plane), sums.subspan(launch.slot(first_slot, 0, plane), slots));
    }
    return counters;
  }

 private:
  struct Slot {
    Pixel pixel;
    uint32_t key;
    uint32_t first_sample;
  };

  struct SlotSum {
    GroupSum sum;
    uint32_t rejected = 0;
  };

  static uint32_t samples_per_slot(const Launch& launch) {
    return std::min(launch.samples.size(), samples_per_group);
  }

  size_t start_paths(const Launch& launch, uint32_t first_slot, size_t slot_count) {
    // Counted along, as a division for each pixel shows at one sample each.
    uint32_t turn = first_slot % launch.turns;
    uint32_t first_sample = launch.samples.begin + first_slot / launch.turns * samples_per_group;
    for_each_scalar_row(slot_count, [=, this](size_t i) mutable {
      const Pixel pixel = launch.pixel_at(turn);
      slots_.set(i, {pixel, pixel_key(scene_.constants, pixel), first_sample});
      if (++turn < launch.turns) return;
      turn = 0;
      first_sample += samples_per_group;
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

  SampleRadiance& samples_of(uint32_t plane) {
    return plane == 0 ? radiance_ : other_planes_[plane - 1];
  }

  /// Returns the number of rays.
  size_t describe_hits(const Launch& launch, size_t count) {
    const Pass pass = launch.pass;
    other_planes_ = {};
    size_t rays = 0;
    for (size_t side = 0; count > 0; side = 1 - side) {
      size_t survivors = 0;
      sorter_.sort(paths_[side], count, [&, this](const Arrivals& arrivals, const auto& materials) {
        for_each_scalar_row(arrivals.count, [&, this](size_t i) {
          BatchPath row = arrivals.paths.get(i);
          const Surface surface = arrivals.surfaces.get(i);
          if (pass == Pass::guides && follow_specular(row.path, surface, materials.get(i))) {
            paths_[1 - side].set(survivors++, row);
            return;
          }
          const SurfaceSample found =
              describe_hit(row.path, arrivals.hits.get(i), surface, materials.get(i));
          for (uint32_t plane = 0; plane < surface_planes; ++plane) {
            if (launch.needs(plane)) samples_of(plane).set(row.sample, found[plane]);
          }
        });
      });
      for_each_scalar_row(pass == Pass::guides ? count : 0, [&, this](size_t i) {
        const BatchPath row = paths_[side].get(i);
        if (sorter_.has_missed(i)) radiance_.set(row.sample, guide_from_sky(scene_, row.path));
      });
      rays += std::exchange(count, survivors);
    }
    return rays;
  }

  /// Returns how many were not finite.
  uint32_t sum_samples(const Launch& launch, const SampleRadiance& samples,
                       std::span<GroupSum> sums) {
    for_each_row(sums.size(), [this](size_t i) { sums_.set(i, {}); });
    for (size_t i = 0; launch.continues_a_group() && i < sums.size(); ++i) sums_.set(i, {sums[i]});
    for (uint32_t offset = 0; offset < samples_per_slot(launch); ++offset) {
      const size_t first_row = size_t{offset} * slots_per_batch(launch);
      for_each_row(sums.size(), [=, &samples, this](size_t i) {
        SlotSum slot = sums_.get(i);
        const uint32_t index = slots_.get(i).first_sample + offset;
        slot.rejected += slot.sum.add_sample(samples.get(first_row + i), index) ? 0 : 1;
        sums_.set(i, slot);
      });
    }
    uint32_t rejected = 0;
    for (size_t i = 0; i < sums.size(); ++i) {
      sums[i] = sums_.get(i).sum;
      rejected += sums_.get(i).rejected;
    }
    return rejected;
  }

  SceneView scene_;
  Batch<Slot> slots_;
  SampleRadiance radiance_;
  std::array<SampleRadiance, surface_planes - 1> other_planes_;
  Batch<SlotSum> sums_;
  std::array<Batch<BatchPath>, 2> paths_;
  HitFinder finder_;
  Sorter sorter_;
  Shadows shadows_;
  Bounce bounce_;
};

}  // namespace raykiln::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
