// Highway includes this file once for each vector target.
#if defined(RAYKILN_GLASS_STEPS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYKILN_GLASS_STEPS_INL_H
#undef RAYKILN_GLASS_STEPS_INL_H
#else
#define RAYKILN_GLASS_STEPS_INL_H
#endif

#include "host/cpu/light_sampler-inl.h"
#include "host/cpu/sorter-inl.h"
#include "physics/transport/through_glass.h"

HWY_BEFORE_NAMESPACE();
namespace raykiln::HWY_NAMESPACE {

/// The steps of `through_glass.h`, for a batch.
class GlassSteps {
 public:
  GlassSteps(const SceneView& scene, Sorter& sorter, SampleRadiance& radiance)
      : scene_(scene), sorter_(sorter), radiance_(radiance) {}

  /// Before each bounce.
  void begin(const Batch<BatchPath>& paths, size_t count) {
    if (paths.get(0).path.depth > 1) return;
    for_each_scalar_row(count, [&, this](size_t i) {
      scatterings_[paths.get(i).sample] = Scattering::of(paths.get(i).path);
    });
  }

  template <class Kind>
  void travel(Arrivals& arrivals, const Batch<Kind>& materials) {
    for_each_scalar_row(arrivals.count, [&, this](size_t i) {
      BatchPath row = arrivals.paths.get(i);
      scatterings_[row.sample].in_glass += length_in_glass(
          row.path.interior, arrivals.hits.get(i), arrivals.surfaces.get(i), materials.get(i));
      const Rgb share = transmittance_to(scene_, row.path.interior, arrivals.hits.get(i),
                                         arrivals.surfaces.get(i), materials.get(i));
      if (share == Rgb::all(1)) return;
      row.path.throughput *= share;
      arrivals.paths.set(i, row);
    });
  }

  /// Once the arrivals have scattered.
  template <class Kind>
  void note_scatterings(const Arrivals& arrivals, const Batch<Kind>& materials) {
    for_each_scalar_row(arrivals.count, [&, this](size_t i) {
      const BatchPath row = arrivals.paths.get(i);
      if (!glass_of(materials.get(i)).is_clear || !has_crossed(row.path, arrivals.surfaces.get(i)))
        scatterings_[row.sample] = Scattering::of(row.path);
    });
  }

  [[nodiscard]] Path as_aimed(const BatchPath& row, Hit hit) const {
    return scatterings_[row.sample].as_aimed(scene_, row.path, hit);
  }

  /// Right only for the rows that hit nothing, and until `trace_shadows`.
  const Batch<BatchPath>& as_aimed_at_sky(const Batch<BatchPath>& paths, size_t count) {
    for_each_scalar_row(count, [&, this](size_t i) {
      rows_.set(i, {as_aimed(paths.get(i), {}), paths.get(i).sample});
    });
    return rows_;
  }

  template <class ConnectionOf>
  void add_shadows(const Arrivals& arrivals, const LightSampler& lights,
                   ConnectionOf connection_of) {
    for_each_row(arrivals.count,
                 [connection_of, this](size_t i) { connections_.set(i, connection_of(i)); });
    for_each_scalar_row(arrivals.count, [&, this](size_t i) {
      const Connection connection = connections_.get(i);
      if (!connection.is_worth_tracing()) return;
      const BatchPath row = arrivals.paths.get(i);
      shadows_[waiting_++] = {GlassShadow::of(connection, row.path, lights[i].pdf == infinity),
                              row.path.sampler, row.sample};
    });
  }

  /// Adds the light that gets through, and returns the number of rays.
  [[gnu::noinline]] size_t trace_shadows() {
    size_t rays = 0;
    while (waiting_ > 0) {
      rays += waiting_;
      advance_shadows();
    }
    return rays;
  }

 private:
  struct Waiting {
    GlassShadow shadow;
    Sampler sampler;
    uint32_t sample;
    Hit hit{};
    bool goes_on = false;
  };

  /// The sorter takes them as paths, each with its place in `shadows_` for a sample.
  void advance_shadows() {
    for_each_scalar_row(waiting_, [this](size_t i) {
      rows_.set(i, {shadows_[i].shadow.path(shadows_[i].sampler), static_cast<uint32_t>(i)});
    });
    sorter_.sort(rows_, waiting_, [this](const Arrivals& arrivals, const auto& materials) {
      for_each_scalar_row(arrivals.count, [&, this](size_t i) {
        Waiting& each = shadows_[arrivals.paths.get(i).sample];
        each.hit = arrivals.hits.get(i);
        if (each.shadow.ends_at_goal(each.hit)) return;
        GlassShadow next = each.shadow;
        each.goes_on = next.cross(scene_, each.hit, arrivals.surfaces.get(i), materials.get(i));
        if (each.goes_on) each.shadow = next;
      });
    });
    for_each_scalar_row(std::exchange(waiting_, 0), [this](size_t i) {
      const Waiting each = shadows_[i];
      if (each.goes_on) {
        shadows_[waiting_++] = {each.shadow, each.sampler, each.sample};
      } else if (each.shadow.ends_at_goal(each.hit)) {
        radiance_.add(each.sample, each.shadow.light_at_goal(scene_, each.hit));
      }
    });
  }

  const SceneView& scene_;
  Sorter& sorter_;
  SampleRadiance& radiance_;

  std::array<Scattering, batch_size> scatterings_{};  // By sample.
  Batch<Connection> connections_;
  Batch<BatchPath> rows_;
  std::array<Waiting, batch_size> shadows_{};
  size_t waiting_ = 0;
};

}  // namespace raykiln::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
