// Highway includes this file once for each vector target.
#if defined(RAYKILN_SORTER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYKILN_SORTER_INL_H
#undef RAYKILN_SORTER_INL_H
#else
#define RAYKILN_SORTER_INL_H
#endif

#include "host/cpu/batch-inl.h"
#include "host/cpu/hit_finder-inl.h"
#include "host/cpu/hit_labels.h"
#include "physics/scene/shading.h"
#include "physics/transport/direct_light.h"

HWY_BEFORE_NAMESPACE();
namespace raykiln::HWY_NAMESPACE {

/// Finds what a batch's paths hit and sorts them by it, so that each step of shading runs over full
/// vectors of like paths.
class Sorter {
 public:
  Sorter(const SceneView& scene, const HitLabels& labels, HitFinder& finder,
         SampleRadiance& radiance)
      : scene_(scene), hit_labels_(labels), finder_(finder), radiance_(radiance) {}

  /// Calls `shade(arrivals, materials)` for each kind of material that was hit.
  template <class Shade>
  void sort(const Batch<BatchPath>& paths, size_t count, Shade shade) {
    find_hits(paths, count);
    Material::Kinds::for_each([&]<class Kind>() {
      arrivals_.count = 0;
      Shapes::for_each([&]<class Shape>() {
        constexpr uint32_t label =
            HitLabels::of(Material::Kinds::tag_of<Kind>(), Shapes::tag_of<Shape>());
        if (present_[label]) add_arrivals<Shape>(paths, count, label);
      });
      if (arrivals_.count == 0) return;
      fetch_materials(materials_.of<Kind>());
      if constexpr (Transmits<Kind>) bury_inner_faces(materials_.of<Kind>());
      shade(arrivals_, std::as_const(materials_.of<Kind>()));
    });
  }

  /// Of the paths last sorted.
  [[nodiscard]] bool has_missed(size_t row) const { return labels_[row] == HitLabels::miss; }

  /// Gives the sky's light to those of the paths last sorted that hit nothing.
  [[gnu::noinline]] void escape(const Batch<BatchPath>& paths, size_t count) {
    // Either all of them come from the camera, or none does.
    if (!present_[HitLabels::miss] || !sees_sky(paths.get(0).path, scene_.constants)) return;
    if (scene_.constants.environment.exists()) {
      for_each_scalar_row(count, [&paths, this](size_t i) {
        const BatchPath row = paths.get(i);
        if (labels_[i] == HitLabels::miss)
          radiance_.add(row.sample, light_from_sky(row.path, scene_));
      });
      return;
    }
    for_each_row(count, [&paths, this, background = scene_.constants.background](size_t i) {
      const BatchPath row = paths.get(i);
      deposits_.set(i, {light_from_gradient(row.path, background), row.sample});
    });
    const size_t escaped = select_rows(labels_.data(), count, HitLabels::miss, 0,
                                       [&](size_t row, auto keep, size_t at) {
                                         append_rows(deposits_, row, keep, kept_deposits_, at);
                                       });
    for (size_t i = 0; i < escaped; ++i)
      radiance_.add(kept_deposits_.get(i).sample, kept_deposits_.get(i).light);
  }

 private:
  struct Deposit {
    Rgb light;
    uint32_t sample;
  };

  [[gnu::noinline]] void find_hits(const Batch<BatchPath>& paths, size_t count) {
    for_each_row(count, [this](size_t i) { hits_.set(i, Hit{}); });
    finder_.improve(hits_, count, Search::nearest,
                    [&paths](size_t i) { return paths.get(i).path.query(); });
    present_ = {};
    for_each_scalar_row(count, [this](size_t i) {
      const uint32_t label = hit_labels_[hits_.get(i)];
      labels_[i] = label;
      present_[label] = true;
    });
  }

  /// Appends the paths with this label to the arrivals, and finds their surfaces.
  template <class Shape>
  [[gnu::noinline]] void add_arrivals(const Batch<BatchPath>& paths, size_t count, uint32_t label) {
    const size_t first = arrivals_.count;
    sort_out(paths, count, label);
    if constexpr (HoldsPrototype<Shape>) {
      for_each_scalar_row(arrivals_.count - first,
                          [first, this](size_t i) { find_instanced_surface(first + i); });
    } else {
      Batch<Shape>& shapes = shapes_.of<Shape>();
      const auto& numbers = scene_.constants.first_primitive;
      constexpr uint32_t tag = Shapes::tag_of<Shape>();
      for_each_row(arrivals_.count - first, [first, lowest = numbers[tag], this](size_t i) {
        indices_[i] = arrivals_.hits.get(first + i).primitive - lowest;
      });
      gather_rows([all = scene_.shapes.of<Shape>()](uint32_t index) { return all[index]; },
                  numbers[tag + 1] - numbers[tag], indices_.data(), arrivals_.count - first,
                  shapes);
      for_each_row(arrivals_.count - first, [first, &shapes, this](size_t i) {
        arrivals_.surfaces.set(first + i, surface_at(shapes.get(i), query_of(first + i),
                                                     arrivals_.hits.get(first + i).distance));
      });
    }
  }

  /// Its texture point comes at little more cost, while the ray is in the instance's space.
  RAYKILN_OUT_OF_LINE void find_instanced_surface(size_t arrival) {
    const DetailedSurface found =
        detailed_surface_of(scene_, query_of(arrival), arrivals_.hits.get(arrival),
                            [this](const auto& /*shape*/) { return scene_.constants.has_details; });
    arrivals_.surfaces.set(arrival, found.surface);
    instanced_points_[arrival] = found.at;
  }

  [[gnu::noinline]] void sort_out(const Batch<BatchPath>& paths, size_t count, uint32_t label) {
    arrivals_.count = select_rows(labels_.data(), count, label, arrivals_.count,
                                  [&](size_t row, auto keep, size_t at) {
                                    append_rows(paths, row, keep, arrivals_.paths, at);
                                    append_rows(hits_, row, keep, arrivals_.hits, at);
                                  });
  }

  template <class Kind>
  void fetch_materials(Batch<Kind>& materials) {
    uint32_t highest = 0;
    for (size_t i = 0; i < arrivals_.count; ++i) {
      indices_[i] = material_of(scene_, arrivals_.hits.get(i)).index();
      highest = std::max(highest, indices_[i]);
    }
    // The table may hold materials of other kinds, which no row then chooses.
    gather_rows([all = scene_.materials](MaterialId id) { return id.as<Kind>(all); }, highest + 1,
                indices_.data(), arrivals_.count, materials);
    if (!scene_.constants.has_details) return;
    for_each_scalar_row(arrivals_.count, [&, this](size_t i) {
      Kind material = materials.get(i);
      const Hit hit = arrivals_.hits.get(i);
      if (!is_textured(material) && !has_detail(scene_, hit)) return;
      Surface surface = arrivals_.surfaces.get(i);
      const TexturePoint at = hit.is_instanced()
                                  ? instanced_points_[i]
                                  : texture_point_of(scene_, query_of(i), hit.primitive, surface);
      bend_normal(palette_of(scene_), at, normal_map_of(material), query_of(i).direction, surface);
      arrivals_.surfaces.set(i, surface);
      materials.set(i, palette_of(scene_).apply(material, at));
    });
  }

  template <class Kind>
  void bury_inner_faces(Batch<Kind>& materials) {
    if (!scene_.constants.has_bodies) return;
    for_each_row(arrivals_.count, [&materials, this](size_t i) {
      materials.set(i, seen_from(arrivals_.paths.get(i).path.interior, materials.get(i),
                                 arrivals_.surfaces.get(i)));
    });
  }

  [[nodiscard]] RayQuery query_of(size_t arrival) const {
    return arrivals_.paths.get(arrival).path.query();
  }

  const SceneView& scene_;
  const HitLabels& hit_labels_;
  HitFinder& finder_;
  SampleRadiance& radiance_;

  // Row for row with the batch.
  Batch<Hit> hits_;
  Labels labels_{};
  HitLabels::Set present_{};
  Batch<Deposit> deposits_, kept_deposits_;

  Arrivals arrivals_;
  std::array<TexturePoint, batch_size> instanced_points_{};
  Labels indices_{};
  Shapes::Each<Batch> shapes_;
  Material::Kinds::Each<Batch> materials_;
};

}  // namespace raykiln::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
