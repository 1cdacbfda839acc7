#pragma once

#include "raykiln/sampling/philox.h"
#include "raykiln/scene/scene.h"

// The steps of a path's life. Back ends only decide when to run them.

namespace raykiln {

struct Path {
  Ray ray;
  Rgb throughput;
  Sampler sampler;
  uint32_t depth;  ///< Segments so far, `ray` included.

  // Of the scattering that made `ray`, to weigh it against light sampling should it hit a light.
  Vec3 normal;
  float density;  ///< Zero if light sampling could not have found the ray.

  [[nodiscard]] RAYKILN_HD Probe probe() const { return {ray, sampler, 2 * depth}; }
};

/// Dimmer paths than this play Russian roulette. Early on, a harsher game saves less time than its
/// noise costs. A path that is still bouncing later is likely to be shut in, and to bring little.
RAYKILN_HD float roulette_threshold(uint32_t depth) {
  return clamp(static_cast<float>(static_cast<int32_t>(depth) - 2) * (1.0F / 12), 0.125F, 0.5F);
}

RAYKILN_HD uint32_t pixel_key(const SceneConstants& scene, Pixel pixel) {
  return pixel_key(scene.seed, uint64_t{pixel.y} * scene.image_width + pixel.x);
}

RAYKILN_HD Path start_path(const Camera& camera, Pixel pixel, const Sampler& sampler) {
  return {camera.ray(pixel, sampler), Rgb::all(1), sampler, 1, {}, 0};
}

/// What a path that hit a surface adds to its sample, before `emission_weight`.
template <class AnyMaterial>
RAYKILN_HD Rgb light_from_surface(const Path& path, const Surface& surface,
                                  const AnyMaterial& material) {
  return path.throughput * emitter(material).emitted(surface);
}

RAYKILN_HD ScatterDraws scatter_draws(const Path& path) {
  return {path.sampler.draw_2d(Purpose::direction, path.depth),
          path.sampler.draw_1d(Purpose::choice, path.depth)};
}

/// A material's sample, with a unit direction and its density.
struct Bounce {
  Vec3 direction;
  Rgb weight;
  float density;
};

template <class AnyMaterial>
RAYKILN_HD Bounce sample_bounce(const AnyMaterial& material, const Surface& surface, Vec3 incident,
                                ScatterDraws draws) {
  const Scatter turn = sample(material, surface, incident, draws);
  Vec3 direction = normalize(turn.direction);
  return {direction, turn.weight, evaluate(material, surface, incident, direction).density};
}

/// Turns the path at a surface. False if it ends there, in which case its state is meaningless.
template <class Features = AllFeatures>
RAYKILN_HD bool follow(Path& path, const Surface& surface, Bounce bounce, uint32_t max_depth) {
  path.density = bounce.density;
  path.normal = surface.normal;
  // A smoothed normal can send the ray to the wrong side of the facet. Light sampling leaves such
  // directions out, so they are lost; where it plays no part, as in glass, they are folded back.
  const bool strays = has_textures<Features> && !surface.allows(bounce.direction);
  path.ray =
      surface.leave(choose(strays, reflect(bounce.direction, surface.facet), bounce.direction));
  path.throughput *= bounce.weight * (strays && path.density > 0 ? 0.0F : 1.0F);

  const float survival = lesser(max_component(path.throughput) / roulette_threshold(path.depth), 1);
  const bool survives =
      survival >= 1 || path.sampler.draw_1d(Purpose::roulette, path.depth) < survival;
  path.throughput *= Rgb::all(1 / survival);
  return ++path.depth <= max_depth && survives;
}

}  // namespace raykiln
