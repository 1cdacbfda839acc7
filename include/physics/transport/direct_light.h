#pragma once

#include "physics/transport/path.h"

// Light sampling. A light with a shape can be found both this way and by scattering, so each way is
// weighted by multiple importance sampling (MIS), with Veach's power heuristic.

namespace raykiln {

RAYKILN_HD float power_heuristic(float pdf, float other_pdf) {
  return 1 / (1 + square(other_pdf / pdf));
}

/// The share of its light that counts when a path runs into this leaf of the light tree, or none.
template <class Among>
RAYKILN_HD float light_mis_weight(const SceneView& scene, const Path& path, uint32_t leaf) {
  if (leaf == Hit::none || path.pdf == 0) return 1;
  const float chosen =
      LightTree{scene.light_nodes}.probability({path.ray.origin, path.normal}, leaf);
  if (chosen == 0) return 1;
  const Narrowed<Light, Among> light{scene.lights[scene.light_nodes[leaf].light]};
  return power_heuristic(path.pdf, chosen * light_pdf(light, path.query(), scene.image_words));
}

template <class Features = AllFeatures>
RAYKILN_HD float emission_mis_weight(const SceneView& scene, const Path& path, Hit hit) {
  if constexpr (Features::Lights::size > 0) {
    if (scene.constants.has_area_lights)
      return light_mis_weight<typename Features::Lights>(scene, path,
                                                         scene.primitive_lights[hit.primitive]);
  }
  return 1;
}

RAYKILN_HD Rgb light_from_gradient(const Path& path, const Background& background) {
  return path.throughput * background.radiance(path.ray.direction);
}

/// A hidden background still lights the scene, and shows in mirrors and through glass.
RAYKILN_HD bool sees_sky(const Path& path, const SceneConstants& scene) {
  return !scene.hides_background || path.depth > 1;
}

/// What a path that hit nothing adds to its sample.
template <class Features = AllFeatures>
RAYKILN_HD Rgb light_from_sky(const Path& path, const SceneView& scene) {
  if (!sees_sky(path, scene.constants)) return {};
  const EnvironmentMap& map = scene.constants.environment;
  if (!has_textures<Features> || !map.exists())
    return light_from_gradient(path, scene.constants.background);
  return path.throughput * map.radiance(path.ray.direction, scene.image_words) *
         light_mis_weight<TypeList<EnvironmentLight>>(scene, path,
                                                      scene.constants.environment_leaf);
}

/// A shadow ray is a segment too, so the last vertex has none.
RAYKILN_HD bool samples_lights(const SceneConstants& scene, uint32_t depth) {
  return scene.light_count > 0 && depth < scene.max_depth;
}

/// A shadow ray from the surface, as yet with no direction of its own.
RAYKILN_HD RayQuery shadow_query(const Path& path, const Surface& surface) {
  return {{surface.point + surface.clearance * surface.facet, surface.facet},
          path.sampler,
          2 * path.depth + 1};
}

RAYKILN_HD LightChoice choose_light(const SceneView& scene, const Path& path,
                                    const Surface& surface) {
  if (scene.constants.light_count == 1) return {0, 1};
  return LightTree{scene.light_nodes}.choose(
      {shadow_query(path, surface).origin, surface.normal},
      path.sampler.draw_1d(Purpose::which_light, path.depth));
}

template <class AnyLight>
RAYKILN_HD LightSample sample_light(const AnyLight& light, const Path& path, const Surface& surface,
                                    const uint32_t* words) {
  return sample_light(light, shadow_query(path, surface),
                      path.sampler.draw_2d(Purpose::on_light, path.depth), words);
}

/// Light that a sample gains if the query reaches its goal.
struct Connection {
  RayQuery query;
  Hit goal;
  Rgb light;

  [[nodiscard]] RAYKILN_HD bool is_worth_tracing() const {
    return light.x + light.y + light.z != 0;
  }
};

/// `bsdf` is the material's, towards the sample.
RAYKILN_HD Connection connect(const Path& path, const Surface& surface, const BsdfEval& bsdf,
                              const LightSample& sample) {
  const Rgb light =
      path.throughput * bsdf.value * power_heuristic(sample.pdf, bsdf.pdf) * sample.weight;
  RayQuery query = shadow_query(path, surface);
  query.direction = sample.direction;
  // From the bulge, the light's own plane may be nearer, with its neighbours in it.
  const float lift = surface.lift_for(sample.direction);
  query.origin = surface.point + (surface.clearance + lift) * surface.facet;
  // Only a failed sample's weight can be trusted.
  return {
      query,
      {greater(sample.distance - 4 * lift, 0), sample.primitive},
      choose(surface.allows(sample.direction) && max_component(sample.weight) > 0, light, Rgb{})};
}

}  // namespace raykiln
