// Highway includes this file once for each vector target.
#if defined(RAYKILN_WAVEFRONT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYKILN_WAVEFRONT_INL_H
#undef RAYKILN_WAVEFRONT_INL_H
#else
#define RAYKILN_WAVEFRONT_INL_H
#endif

#include <span>

#include "host/cpu/lanes-inl.h"
#include "host/cpu/traversal-inl.h"
#include "raykiln/transport/launch.h"
#include "raykiln/transport/path.h"

HWY_BEFORE_NAMESPACE();
namespace raykiln::HWY_NAMESPACE {

/// One thread's batch of paths, which take each bounce together. They are sorted by what they hit,
/// so that each step of transport runs over full vectors of like paths.
class Wavefront {
 public:
  static constexpr uint32_t max_paths = 1024;

  Wavefront(const SceneView& scene, const WideBvh<lanes>& bvh) : scene_(scene), traversal_(bvh) {}

  /// How many of a launch's slots make a batch: always whole vectors.
  static uint32_t slots_per_batch(const Launch& launch) {
    return max_paths / std::bit_ceil(samples_per_slot(launch));
  }

  /// Fills `sums`, which are the launch's slots from `first_slot` on.
  Counters trace(const Launch& launch, uint32_t first_slot, std::span<GroupSum> sums) {
    Counters counters;
    for (size_t count = start_paths(launch, first_slot, sums.size()); count > 0;) {
      counters.rays += count;
      find_hits(count);
      count = shade(count);
    }
    sum_samples(launch, sums);
    for (const GroupSum& sum : sums) counters = counters + sum.counters();
    return counters;
  }

 private:
  /// A vector more than a batch, for whole-vector stores. It also staggers the columns in the
  /// cache.
  template <class Row>
  using Batch = Columns<Row, max_paths + 16>;

  struct BatchPath {
    Path path;
    uint32_t sample;  ///< Its row in `radiance_`.
  };

  struct Slot {
    Pixel pixel;
    uint32_t key;
    uint32_t first_sample;
  };

  static constexpr uint32_t missed = Material::kind_count;

  static uint32_t samples_per_slot(const Launch& launch) {
    return std::min(launch.samples.size(), samples_per_group);
  }

  size_t start_paths(const Launch& launch, uint32_t first_slot, size_t slot_count) {
    for (uint32_t i = 0; i < slot_count; ++i) {
      const uint32_t group = (first_slot + i) / launch.pixels();
      const Pixel pixel = launch.pixel((first_slot + i) % launch.pixels());
      slots_.set(i, {pixel, pixel_key(scene_.constants, pixel),
                     launch.samples.begin + group * samples_per_group});
    }
    const Camera camera = scene_.constants.camera;
    const uint32_t end = launch.samples.end;
    size_t count = 0;
    for (uint32_t offset = 0; offset < samples_per_slot(launch); ++offset) {
      const uint32_t first_row = offset * slots_per_batch(launch);
      for_each_row(slot_count, [=, this](size_t i) {
        const Slot slot = slots_.get(i);
        const uint32_t sample = slot.first_sample + offset;
        sorted_.set(i, {start_path(camera, slot.pixel, Sampler(slot.key, sample)),
                        first_row + static_cast<uint32_t>(i)});
        alive_[i] = sample < end ? 1 : 0;
        radiance_.set(first_row + i, Rgb::all(0));
      });
      count = keep_alive(slot_count, *paths_, count);
    }
    return count;
  }

  void find_hits(size_t count) {
    const Batch<BatchPath>& paths = *paths_;
    const auto ray_of = [&](size_t i) { return paths.get(i).path.ray; };
    for_each_row(count, [=, this](size_t i) { hits_.set(i, Hit{}); });
    for (uint32_t index = 0; index < scene_.constants.loose_spheres; ++index) {
      const Sphere sphere = scene_.spheres[index];
      for_each_row(count, [=, this](size_t i) {
        Hit hit = hits_.get(i);
        hit.consider(intersect(sphere, ray_of(i)), index);
        hits_.set(i, hit);
      });
    }
    for (size_t first = 0; first < count; first += Traversal::max_rays) {
      traversal_.trace(ray_of, hits_, first, std::min(count - first, Traversal::max_rays));
    }
  }

  /// Returns how many paths go on.
  size_t shade(size_t count) {
    uint32_t kinds_present = 0;
    for (size_t i = 0; i < count; ++i) {
      const Hit hit = hits_.get(i);
      kinds_[i] = hit.found() ? material_of(hit.primitive).tag() : missed;
      kinds_present |= 1U << kinds_[i];
    }
    shade_misses(sort_out(missed, count));
    size_t survivors = 0;
    Material::for_each_kind([&]<class Kind>() {
      constexpr uint32_t tag = Material::tag_of<Kind>();
      if ((kinds_present >> tag & 1) == 0) return;
      const size_t alike = sort_out(tag, count);
      shade_surfaces<Kind>(alike);
      survivors = keep_alive(alike, *next_paths_, survivors);
    });
    std::swap(paths_, next_paths_);
    return survivors;
  }

  /// Copies the paths of one kind, and their hits, to the front of `sorted_` and `sorted_hits_`.
  size_t sort_out(uint32_t kind, size_t count) {
    return select_rows(kinds_.data(), count, kind, 0, [&](size_t row, auto keep, size_t at) {
      append_rows(*paths_, row, keep, sorted_, at);
      append_rows(hits_, row, keep, sorted_hits_, at);
    });
  }

  size_t keep_alive(size_t rows, Batch<BatchPath>& survivors, size_t first) {
    return select_rows(alive_.data(), rows, 1, first, [&](size_t row, auto keep, size_t at) {
      append_rows(sorted_, row, keep, survivors, at);
    });
  }

  void shade_misses(size_t count) {
    const Background background = scene_.constants.background;
    for_each_row(count, [=, this](size_t i) {
      light_.set(i, light_from_background(sorted_.get(i).path, background));
    });
    deposit_light(count);
  }

  template <class Kind>
  void shade_surfaces(size_t count) {
    auto& materials = std::get<Batch<Kind>>(materials_);
    for (size_t i = 0; i < count; ++i) {
      const uint32_t primitive = sorted_hits_.get(i).primitive;
      spheres_.set(i, scene_.spheres[primitive]);
      materials.set(i, material_of(primitive).template as<Kind>());
    }
    const uint32_t max_depth = scene_.constants.max_depth;
    for_each_row(count, [=, this](size_t i) {
      BatchPath row = sorted_.get(i);
      const Kind material = materials.get(i);
      const Surface surface = surface_at(spheres_.get(i), row.path.ray);
      if constexpr (Emits<Kind>) light_.set(i, light_from_surface(row.path, surface, material));
      alive_[i] = scatter(row.path, surface, material, max_depth) ? 1 : 0;
      sorted_.set(i, row);
    });
    if constexpr (Emits<Kind>) deposit_light(count);
  }

  void deposit_light(size_t count) {
    for (size_t i = 0; i < count; ++i) {
      const uint32_t sample = sorted_.get(i).sample;
      radiance_.set(sample, radiance_.get(sample) + light_.get(i));
    }
  }

  void sum_samples(const Launch& launch, std::span<GroupSum> sums) {
    for_each_row(sums.size(), [=, this](size_t i) { sums_.set(i, GroupSum{}); });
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

  [[nodiscard]] const Material& material_of(uint32_t primitive) const {
    return scene_.materials[scene_.sphere_materials[primitive]];
  }

  template <class... Kinds>
  using BatchOfEach = std::tuple<Batch<Kinds>...>;

  SceneView scene_;
  Traversal traversal_;

  Batch<Slot> slots_;
  Batch<Rgb> radiance_;
  Batch<GroupSum> sums_;

  std::array<Batch<BatchPath>, 2> both_paths_;
  Batch<BatchPath>* paths_ = &both_paths_.front();
  Batch<BatchPath>* next_paths_ = &both_paths_.back();
  Batch<Hit> hits_;
  std::array<uint32_t, max_paths> kinds_{};

  // The paths of one kind, row for row.
  Batch<BatchPath> sorted_;
  Batch<Hit> sorted_hits_;
  Batch<Sphere> spheres_;
  Material::Apply<BatchOfEach> materials_;
  Batch<Rgb> light_;
  std::array<uint32_t, max_paths> alive_{};
};

}  // namespace raykiln::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
