// Highway includes this file once for each vector target.
#if defined(RAYKILN_WHITTED_BOUNCE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYKILN_WHITTED_BOUNCE_INL_H
#undef RAYKILN_WHITTED_BOUNCE_INL_H
#else
#define RAYKILN_WHITTED_BOUNCE_INL_H
#endif

#include "host/cpu/shadows-inl.h"
#include "host/cpu/sorter-inl.h"
#include "physics/transport/whitted.h"

HWY_BEFORE_NAMESPACE();
namespace raykiln::HWY_NAMESPACE {

/// Does for a batch what `WhittedTracer::advance` does for one sample.
class WhittedBounce {
 public:
  WhittedBounce(const SceneView& scene, Sorter& sorter, Shadows& shadows, SampleRadiance& radiance)
      : scene_(scene), sorter_(sorter), shadows_(shadows), radiance_(radiance) {}

  /// Writes each unfinished sample's next ray to `next`, and returns their number.
  size_t run(const Batch<BatchPath>& paths, size_t count, Batch<BatchPath>& next,
             Counters& counters) {
    counters.rays += count;
    sorter_.sort(paths, count, [&](const Arrivals& arrivals, const auto& materials) {
      find_phong_terms(arrivals, materials);
      counters.rays += light_and_fork(arrivals);
    });
    sorter_.escape(paths, count);
    size_t next_count = 0;
    for_each_scalar_row(count, [&, this](size_t i) {
      const BatchPath done = paths.get(i);
      BranchStack& waiting = waiting_[done.sample];
      if (!waiting.empty()) next.set(next_count++, {waiting.pop(done.path.sampler), done.sample});
    });
    return next_count;
  }

 private:
  template <class Kind>
  void find_phong_terms(const Arrivals& arrivals, const Batch<Kind>& materials) {
    for_each_row(arrivals.count, [&, this, ambient = scene_.constants.ambient_light](size_t i) {
      Path path = arrivals.paths.get(i).path;
      PhongTerms look = phong_terms(materials.get(i), arrivals.surfaces.get(i), path.ray.direction);
      phong_terms_.set(i, look);
      unlit_.set(i, unlit_color(path, arrivals.surfaces.get(i), materials.get(i), look, ambient));
    });
  }

  /// Returns the number of shadow rays.
  [[gnu::noinline]] size_t light_and_fork(const Arrivals& arrivals) {
    for_each_row(arrivals.count, [&, this, max_depth = scene_.constants.max_depth](size_t i) {
      forks_.set(i, fork_at(arrivals.paths.get(i).path, arrivals.surfaces.get(i),
                            phong_terms_.get(i), max_depth));
    });
    for_each_scalar_row(arrivals.count, [&, this](size_t i) {
      const uint32_t sample = arrivals.paths.get(i).sample;
      radiance_.add(sample, unlit_.get(i));
      waiting_[sample].push(forks_.get(i));
    });
    size_t rays = 0;
    for (const Lamp& lamp : std::span(scene_.lamps, scene_.constants.lamp_count)) {
      lamp.source.visit([&](const auto& source) {
        shadows_.add(arrivals, [source, specular = lamp.specular, &arrivals, this](size_t i) {
          return connect_to_lamp(arrivals.paths.get(i).path, arrivals.surfaces.get(i),
                                 phong_terms_.get(i), source, specular);
        });
      });
      rays += shadows_.trace();
    }
    return rays;
  }

  const SceneView& scene_;
  Sorter& sorter_;
  Shadows& shadows_;
  SampleRadiance& radiance_;

  // Row for row with the arrivals.
  Batch<PhongTerms> phong_terms_;
  Batch<Rgb> unlit_;
  Batch<Fork> forks_;

  std::array<BranchStack, batch_size> waiting_;  // By sample.
};

}  // namespace raykiln::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
