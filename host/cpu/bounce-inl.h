// Highway includes this file once for each vector target.
#if defined(RAYKILN_BOUNCE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYKILN_BOUNCE_INL_H
#undef RAYKILN_BOUNCE_INL_H
#else
#define RAYKILN_BOUNCE_INL_H
#endif

#include "host/cpu/batch-inl.h"
#include "host/cpu/hit_finder-inl.h"
#include "host/cpu/hit_labels.h"
#include "host/cpu/shadows-inl.h"
#include "raykiln/scene/queries.h"

HWY_BEFORE_NAMESPACE();
namespace raykiln::HWY_NAMESPACE {

/// Takes a batch through one bounce: what `PathTracer::advance` does for one path. The paths are
/// sorted by what they hit, so that each step runs over full vectors of like paths.
class Bounce {
 public:
  Bounce(const SceneView& scene, const WideBvh<lanes>& bvh, const HitLabels& labels,
         SampleRadiance& radiance)
      : scene_(scene),
        hit_labels_(labels),
        radiance_(radiance),
        finder_(scene, bvh),
        shadows_(scene) {}

  /// Writes the paths that go on to `survivors`, and returns their number.
  size_t run(const Batch<BatchPath>& paths, size_t count, Batch<BatchPath>& survivors,
             Counters& counters) {
    for_each_row(count, [this](size_t i) { hits_.set(i, Hit{}); });
    finder_.improve(hits_, count, Search::nearest,
                    [&paths](size_t i) { return paths.get(i).path.probe(); });
    const HitLabels::Set present = label_hits(count);
    if (present[HitLabels::miss]) escape(paths, count);

    size_t survivor_count = 0;
    Material::Kinds::for_each([&]<class Kind>() {
      arrivals_.count = 0;
      Shapes::for_each([&]<class Shape>() {
        constexpr uint32_t label =
            HitLabels::of(Material::Kinds::tag_of<Kind>(), Shapes::tag_of<Shape>());
        if (present[label]) add_arrivals<Shape>(paths, count, label);
      });
      if (arrivals_.count > 0) survivor_count = shade<Kind>(survivors, survivor_count);
    });
    counters.rays += count + shadows_.trace(finder_, radiance_);
    return survivor_count;
  }

 private:
  struct Deposit {
    Rgb light;
    uint32_t sample;
  };

  /// Returns the set of labels that occur.
  [[gnu::noinline]] HitLabels::Set label_hits(size_t count) {
    HitLabels::Set present{};
    for (size_t i = 0; i < count; ++i) {
      labels_[i] = hit_labels_[hits_.get(i)];
      present[labels_[i]] = true;
    }
    return present;
  }

  void escape(const Batch<BatchPath>& paths, size_t count) {
    if (scene_.constants.environment.exists()) {
      for_each_scalar_row(count, [&paths, this](size_t i) {
        const BatchPath row = paths.get(i);
        if (labels_[i] == HitLabels::miss)
          radiance_.add(row.sample, light_from_environment(row.path, scene_));
      });
      return;
    }
    for_each_row(count, [&paths, this, background = scene_.constants.background](size_t i) {
      const BatchPath row = paths.get(i);
      deposits_.set(i, {light_from_background(row.path, background), row.sample});
    });
    const size_t escaped = select_rows(labels_.data(), count, HitLabels::miss, 0,
                                       [&](size_t row, auto keep, size_t at) {
                                         append_rows(deposits_, row, keep, kept_deposits_, at);
                                       });
    for (size_t i = 0; i < escaped; ++i)
      radiance_.add(kept_deposits_.get(i).sample, kept_deposits_.get(i).light);
  }

  /// Appends the paths with this label to the arrivals, and finds their surfaces.
  template <class Shape>
  [[gnu::noinline]] void add_arrivals(const Batch<BatchPath>& paths, size_t count, uint32_t label) {
    const size_t first = arrivals_.count;
    sort_out(paths, count, label);
    if constexpr (HoldsPrototype<Shape>) {
      for_each_scalar_row(arrivals_.count - first, [first, this](size_t i) {
        arrivals_.surfaces.set(first + i,
                               surface_of(scene_, arrivals_.paths.get(first + i).path.probe(),
                                          arrivals_.hits.get(first + i)));
      });
    } else {
      Batch<Shape>& shapes = shapes_.of<Shape>();
      for_each_scalar_row(arrivals_.count - first, [first, &shapes, this](size_t i) {
        shapes.set(i, scene_.shape<Shape>(arrivals_.hits.get(first + i).primitive));
      });
      for_each_row(arrivals_.count - first, [first, &shapes, this](size_t i) {
        const Probe probe = arrivals_.paths.get(first + i).path.probe();
        arrivals_.surfaces.set(
            first + i, surface_at(shapes.get(i), probe, arrivals_.hits.get(first + i).distance));
      });
    }
  }

  [[gnu::noinline]] void sort_out(const Batch<BatchPath>& paths, size_t count, uint32_t label) {
    arrivals_.count = select_rows(labels_.data(), count, label, arrivals_.count,
                                  [&](size_t row, auto keep, size_t at) {
                                    append_rows(paths, row, keep, arrivals_.paths, at);
                                    append_rows(hits_, row, keep, arrivals_.hits, at);
                                  });
  }

  /// Appends the arrivals that go on to `survivors` from row `first`, and returns the next row.
  template <class Kind>
  size_t shade(Batch<BatchPath>& survivors, size_t first) {
    Batch<Kind>& materials = materials_.of<Kind>();
    fetch_materials(materials);
    if constexpr (Emits<Kind>) collect_emission(materials);
    if constexpr (HasDensity<Kind>) {
      if (samples_lights(scene_.constants, arrivals_.paths.get(0).path.depth))
        shadows_.add(arrivals_, materials);
    }
    if constexpr (Scatters<Kind>) {
      for_each_row(
          arrivals_.count, [&materials, this, max_depth = scene_.constants.max_depth](size_t i) {
            BatchPath row = arrivals_.paths.get(i);
            alive_[i] =
                scatter(row.path, arrivals_.surfaces.get(i), materials.get(i), max_depth) ? 1 : 0;
            arrivals_.paths.set(i, row);
          });
      return keep_alive(survivors, first);
    }
    return first;
  }

  [[gnu::noinline]] size_t keep_alive(Batch<BatchPath>& survivors, size_t first) {
    return select_rows(alive_.data(), arrivals_.count, 1, first,
                       [&](size_t row, auto keep, size_t at) {
                         append_rows(arrivals_.paths, row, keep, survivors, at);
                       });
  }

  template <class Kind>
  void fetch_materials(Batch<Kind>& materials) {
    for_each_scalar_row(arrivals_.count, [&, this](size_t i) {
      materials.set(i, material_of(scene_, arrivals_.hits.get(i)).as<Kind>(scene_.materials));
    });
    if (!scene_.constants.has_details) return;
    for_each_scalar_row(arrivals_.count, [&, this](size_t i) {
      Kind material = materials.get(i);
      if (!is_textured(material) && !has_detail(scene_, arrivals_.hits.get(i))) return;
      Surface surface = arrivals_.surfaces.get(i);
      dress(scene_, texture_point_of_row(i), arrivals_.paths.get(i).path.ray.direction, surface,
            material);
      arrivals_.surfaces.set(i, surface);
      materials.set(i, material);
    });
  }

  [[gnu::noinline]] TexturePoint texture_point_of_row(size_t row) const {
    return texture_point_of(scene_, arrivals_.paths.get(row).path.probe(), arrivals_.hits.get(row),
                            arrivals_.surfaces.get(row));
  }

  template <class Kind>
  void collect_emission(const Batch<Kind>& materials) {
    for_each_scalar_row(arrivals_.count, [&, this](size_t i) {
      const BatchPath row = arrivals_.paths.get(i);
      const Rgb emission =
          light_from_surface(row.path, arrivals_.surfaces.get(i), materials.get(i));
      if (emission != Rgb{})
        radiance_.add(row.sample,
                      emission * emission_weight(scene_, row.path, arrivals_.hits.get(i)));
    });
  }

  const SceneView& scene_;
  const HitLabels& hit_labels_;
  SampleRadiance& radiance_;
  HitFinder finder_;
  Shadows shadows_;

  // Row for row with the batch.
  Batch<Hit> hits_;
  Labels labels_{};
  Batch<Deposit> deposits_, kept_deposits_;

  Arrivals arrivals_;
  Shapes::Each<Batch> shapes_;
  Material::Kinds::Each<Batch> materials_;
  Labels alive_{};
};

}  // namespace raykiln::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
