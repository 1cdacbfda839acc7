// Highway includes this file once for each vector target.
#if defined(RAYKILN_LIGHT_SAMPLER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYKILN_LIGHT_SAMPLER_INL_H
#undef RAYKILN_LIGHT_SAMPLER_INL_H
#else
#define RAYKILN_LIGHT_SAMPLER_INL_H
#endif

#include "host/cpu/batch-inl.h"
#include "physics/transport/direct_light.h"

HWY_BEFORE_NAMESPACE();
namespace raykiln::HWY_NAMESPACE {

/// Chooses and samples a light for each arrival.
class LightSampler {
 public:
  explicit LightSampler(const SceneView& scene) : scene_(scene) {}

  [[gnu::noinline]] void sample(const Arrivals& arrivals) {
    choose_lights(arrivals);
    sample_lights(arrivals);
  }

  LightSample operator[](size_t row) const {
    return samples_.get(row).chosen_with(choices_.get(row).probability);
  }

 private:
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
    if constexpr (std::same_as<Kind, EnvironmentLight> || std::same_as<Kind, AreaLight<Cutout>>) {
      return false;
    } else {
      if constexpr (HasShape<Kind>) {
        if (light.emission.radiance.is_textured()) return false;
      }
      for_each_row(arrivals.count, [=, &arrivals, this](size_t i) {
        samples_.set_if(
            choices_.get(i).light == index, i,
            sample_light(light, arrivals.paths.get(i).path, arrivals.surfaces.get(i), nullptr));
      });
      return true;
    }
  }

  /// For the rows that chose the light `only`, or for all if that is none.
  void sample_one_by_one(const Arrivals& arrivals, uint32_t only) {
    for_each_scalar_row(arrivals.count, [&, this](size_t i) {
      const uint32_t light = choices_.get(i).light;
      if (only != Hit::none && only != light) return;
      const Path path = arrivals.paths.get(i).path;
      const Surface surface = arrivals.surfaces.get(i);
      LightSample sample = sample_light(scene_.lights[light], path, surface, scene_.image_words);
      if (scene_.constants.has_area_lights && sample.weight != Rgb{}) {
        RayQuery query = shadow_query(path, surface);
        query.direction = sample.direction;
        sample.weight *=
            pattern_of(scene_.lights[light], query, sample.distance, palette_of(scene_));
      }
      samples_.set(i, sample);
    });
  }

  const SceneView& scene_;
  Batch<LightChoice> choices_;
  Batch<LightSample> samples_;
};

}  // namespace raykiln::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
