// Highway includes this file once for each vector target.
#if defined(RAYKILN_PATH_BOUNCE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYKILN_PATH_BOUNCE_INL_H
#undef RAYKILN_PATH_BOUNCE_INL_H
#else
#define RAYKILN_PATH_BOUNCE_INL_H
#endif

#include "host/cpu/glass_steps-inl.h"
#include "host/cpu/light_sampler-inl.h"
#include "host/cpu/shadows-inl.h"
#include "host/cpu/sorter-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raykiln::HWY_NAMESPACE {

/// Does for a batch what `PathTracer::advance` does for one path.
class PathBounce {
 public:
  PathBounce(const SceneView& scene, Sorter& sorter, Shadows& shadows, SampleRadiance& radiance)
      : scene_(scene),
        sorter_(sorter),
        shadows_(shadows),
        radiance_(radiance),
        lights_(scene),
        glass_(scene.constants.passes_glass ? std::make_unique<GlassSteps>(scene, sorter, radiance)
                                            : nullptr) {}

  /// Writes the paths that go on to `survivors`, and returns their number.
  size_t run(const Batch<BatchPath>& paths, size_t count, Batch<BatchPath>& survivors,
             Counters& counters) {
    size_t survivor_count = 0;
    if (glass_) glass_->begin(paths, count);
    sorter_.sort(paths, count, [&]<class Kind>(Arrivals& arrivals, const Batch<Kind>& materials) {
      if (glass_) glass_->travel(arrivals, materials);
      if constexpr (Emits<Kind>) collect_emission(arrivals, materials);
      if constexpr (HasPdf<Kind>) connect_to_lights(arrivals, materials);
      if constexpr (Scatters<Kind>) {
        scatter_all(arrivals, materials);
        if (glass_) glass_->note_scatterings(arrivals, materials);
        survivor_count = keep_alive(arrivals, survivors, survivor_count);
      }
    });
    const bool weighs_sky = glass_ && scene_.constants.environment_leaf != Hit::none;
    sorter_.escape(weighs_sky ? glass_->as_aimed_at_sky(paths, count) : paths, count);
    counters.rays += count + (glass_ ? glass_->trace_shadows() : shadows_.trace());
    return survivor_count;
  }

 private:
  template <class Kind>
  void collect_emission(const Arrivals& arrivals, const Batch<Kind>& materials) {
    for_each_scalar_row(arrivals.count, [&, this](size_t i) {
      const BatchPath row = arrivals.paths.get(i);
      const Rgb emission = light_from_surface(row.path, arrivals.surfaces.get(i), materials.get(i));
      if (emission == Rgb{}) return;
      const Hit hit = arrivals.hits.get(i);
      const Path aimed = glass_ ? glass_->as_aimed(row, hit) : row.path;
      radiance_.add(row.sample, emission * emission_mis_weight(scene_, aimed, hit));
    });
  }

  template <class Kind>
  void connect_to_lights(const Arrivals& arrivals, const Batch<Kind>& materials) {
    // A batch's paths all have the same depth.
    if (!samples_lights(scene_.constants, arrivals.paths.get(0).path.depth)) return;
    lights_.sample(arrivals);
    const auto connection_of = [&, this](size_t i) {
      Path path = arrivals.paths.get(i).path;
      Surface surface = arrivals.surfaces.get(i);
      LightSample light = lights_[i];
      return connect(path, surface,
                     evaluate(materials.get(i), surface, path.ray.direction, light.direction),
                     light);
    };
    if (glass_) {
      glass_->add_shadows(arrivals, lights_, connection_of);
    } else {
      shadows_.add(arrivals, connection_of);
    }
  }

  template <class Kind>
  void scatter_all(Arrivals& arrivals, const Batch<Kind>& materials) {
    for_each_row(arrivals.count, [&, this, max_depth = scene_.constants.max_depth](size_t i) {
      BatchPath row = arrivals.paths.get(i);
      Surface surface = arrivals.surfaces.get(i);
      Bounce bounce = sample_bounce(materials.get(i), surface, row.path.ray.direction,
                                    row.path.interior, bsdf_draws(row.path));
      alive_[i] = follow(row.path, surface, bounce, max_depth) ? 1 : 0;
      arrivals.paths.set(i, row);
    });
  }

  [[gnu::noinline]] size_t keep_alive(const Arrivals& arrivals, Batch<BatchPath>& survivors,
                                      size_t first) {
    return select_rows(alive_.data(), arrivals.count, 1, first,
                       [&](size_t row, auto keep, size_t at) {
                         append_rows(arrivals.paths, row, keep, survivors, at);
                       });
  }

  const SceneView& scene_;
  Sorter& sorter_;
  Shadows& shadows_;
  SampleRadiance& radiance_;
  LightSampler lights_;
  Labels alive_{};
  std::unique_ptr<GlassSteps> glass_;  // Only in scenes that need it.
};

}  // namespace raykiln::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
