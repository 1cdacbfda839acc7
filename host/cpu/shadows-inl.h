// Highway includes this file once for each vector target.
#if defined(RAYKILN_SHADOWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYKILN_SHADOWS_INL_H
#undef RAYKILN_SHADOWS_INL_H
#else
#define RAYKILN_SHADOWS_INL_H
#endif

#include "host/cpu/batch-inl.h"
#include "host/cpu/hit_finder-inl.h"
#include "raykiln/transport/direct_light.h"

HWY_BEFORE_NAMESPACE();
namespace raykiln::HWY_NAMESPACE {

/// Samples the lights for one bounce of a batch, and traces the shadow rays together.
class Shadows {
 public:
  explicit Shadows(const SceneView& scene) : scene_(scene) {}

  template <class Kind>
  void add(const Arrivals& arrivals, const Batch<Kind>& materials) {
    choose_lights(arrivals);
    sample_lights(arrivals);
    for_each_row(arrivals.count, [&, this](size_t i) {
      const BatchPath row = arrivals.paths.get(i);
      const LightSample sample = samples_.get(i).chosen_with(choices_.get(i).probability);
      const Connection connection =
          connect(row.path, arrivals.surfaces.get(i), materials.get(i), sample);
      candidates_.set(i, {connection, row.sample});
      worth_tracing_[i] = connection.is_worth_tracing() ? 1 : 0;
    });
    count_ = select_rows(worth_tracing_.data(), arrivals.count, 1, count_,
                         [&](size_t row, auto keep, size_t at) {
                           append_rows(candidates_, row, keep, waiting_, at);
                         });
  }

  /// Adds the light that gets through, and returns the number of rays.
  size_t trace(HitFinder& finder, SampleRadiance& radiance) {
    const size_t count = std::exchange(count_, 0);
    if (count == 0) return 0;
    for_each_row(count, [this](size_t i) { hits_.set(i, waiting_.get(i).connection.goal); });
    finder.improve(hits_, count, Search::any,
                   [this](size_t i) { return waiting_.get(i).connection.probe; });
    for_each_row(count, [this](size_t i) {
      const Connection connection = waiting_.get(i).connection;
      arrived_.set(
          i, choose(hits_.get(i).primitive == connection.goal.primitive, connection.light, Rgb{}));
    });
    for (size_t i = 0; i < count; ++i) radiance.add(waiting_.get(i).sample, arrived_.get(i));
    return count;
  }

 private:
  struct Shadow {
    Connection connection;
    uint32_t sample;
  };

  void choose_lights(const Arrivals& arrivals) {
    if (scene_.constants.light_count == 1) {
      for_each_row(arrivals.count, [this](size_t i) { choices_.set(i, {0, 1}); });
      return;
    }
    for_each_scalar_row(arrivals.count, [&, this](size_t i) {
      choices_.set(i, choose_light(scene_, arrivals.paths.get(i).path, arrivals.surfaces.get(i)));
    });
  }

  /// With few lights, sampling each for all rows at once beats sampling each row's own.
  void sample_lights(const Arrivals& arrivals) {
    if (scene_.constants.light_count > lanes / 2) {
      sample_one_by_one(arrivals, Hit::none);
      return;
    }
    for (uint32_t index = 0; index < scene_.constants.light_count; ++index) {
      if (!scene_.lights[index].visit(
              [&](const auto& light) { return sample_together(arrivals, light, index); })) {
        sample_one_by_one(arrivals, index);
      }
    }
  }

  /// False for a light that must look up textures.
  template <class Kind>
  bool sample_together(const Arrivals& arrivals, const Kind& light, uint32_t index) {
    if constexpr (std::same_as<Kind, EnvironmentLight>) {
      return false;
    } else {
      if constexpr (HasShape<Kind>) {
        if (light.emission.radiance.is_textured()) return false;
      }
      for_each_row(arrivals.count, [=, &arrivals, this](size_t i) {
        samples_.set_if(choices_.get(i).light == index, i,
                        sample_light(light, arrivals.paths.get(i).path, arrivals.surfaces.get(i),
                                     NoTextures{}));
      });
      return true;
    }
  }

  /// For the rows that chose the light `only`, or for all if that is none.
  void sample_one_by_one(const Arrivals& arrivals, uint32_t only) {
    for_each_scalar_row(arrivals.count, [&, this](size_t i) {
      const uint32_t light = choices_.get(i).light;
      if (only != Hit::none && only != light) return;
      samples_.set(i, sample_light(scene_.lights[light], arrivals.paths.get(i).path,
                                   arrivals.surfaces.get(i), palette_of(scene_)));
    });
  }

  const SceneView& scene_;

  // Row for row with the arrivals.
  Batch<LightChoice> choices_;
  Batch<LightSample> samples_;
  Batch<Shadow> candidates_;
  Labels worth_tracing_{};

  Batch<Shadow> waiting_;
  Batch<Hit> hits_;
  Batch<Rgb> arrived_;
  size_t count_ = 0;
};

}  // namespace raykiln::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
