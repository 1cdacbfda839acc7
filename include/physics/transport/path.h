#pragma once

#include "physics/sampling/philox.h"
#include "physics/scene/scene.h"

// The steps of a path's life. Back ends only decide when to run them.

namespace raykiln {

struct Path {
  Ray ray;
  Rgb throughput;
  Sampler sampler;
  uint32_t depth;  ///< Segments so far, `ray` included.

  // Of the scattering that made `ray`, to weigh it against light sampling should it hit a light.
  Vec3 normal;
  float pdf;  ///< Zero if light sampling could not have found the ray.

  Interior interior{};

  [[nodiscard]] RAYKILN_HD RayQuery query() const { return {ray, sampler, 2 * depth}; }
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

/// What a path that hit a surface adds to its sample, before `emission_mis_weight`.
template <class AnyMaterial>
RAYKILN_HD Rgb light_from_surface(const Path& path, const Surface& surface,
                                  const AnyMaterial& material) {
  return path.throughput * emitter(material).emitted(surface);
}

RAYKILN_HD BsdfDraws bsdf_draws(const Path& path) {
  return {path.sampler.draw_2d(Purpose::direction, path.depth),
          path.sampler.draw_1d(Purpose::choice, path.depth)};
}

/// A material's sample, with a unit direction and its pdf.
struct Bounce {
  Vec3 direction;
  Rgb weight;
  float pdf;
  Interior interior;
  float
      ior;  ///< Of the side of a glass that the direction leads into, if that is the denser; or 1.
};

template <class Kind>
RAYKILN_HD Bounce sample_bounce(const Kind& material, const Surface& surface, Vec3 incident,
                                Interior interior, BsdfDraws draws) {
  const BsdfSample turn = sample(material, surface, incident, draws);
  Vec3 direction = normalize(turn.direction);
  const float pdf = evaluate(material, surface, incident, direction).pdf;
  if constexpr (Transmits<Kind>) {
    const float rise = dot(direction, surface.normal);
    const float ior = material.glass().ior;
    const Interior beyond = beyond_face(interior, material.body, surface.is_front());
    return {direction, turn.weight, pdf, rise < 0 ? beyond : interior,
            greater(rise * surface.side < 0 ? ior : 1 / ior, 1)};
  } else {
    return {direction, turn.weight, pdf, interior, 1};
  }
}

/// Turns the path at a surface. False if it ends there, in which case its state is meaningless.
template <class Features = AllFeatures>
RAYKILN_HD bool follow(Path& path, const Surface& surface, Bounce bounce, uint32_t max_depth) {
  path.pdf = bounce.pdf;
  path.normal = surface.normal;
  path.interior = bounce.interior;
  // A smoothed normal can send the ray to the wrong side of the facet. Light sampling leaves such
  // directions out, so they are lost; where it plays no part, and within glass, they are folded
  // back.
  const float straying = has_textures<Features> ? -surface.agreement(bounce.direction) : 0;
  path.ray = surface.leave(
      choose(straying > 0, reflect(bounce.direction, surface.facet), bounce.direction));
  const float loss = min_component({straying, path.pdf, 1.001F - bounce.ior});
  path.throughput *= bounce.weight * (has_textures<Features> && loss > 0 ? 0.0F : 1.0F);
  path.pdf = straying > 0 ? 0 : path.pdf;

  // A path in glass gets back what it lost in radiance when it comes out.
  const float survival = lesser(
      max_component(path.throughput) * square(bounce.ior) / roulette_threshold(path.depth), 1);
  const float draw = survival >= 1 ? 0 : path.sampler.draw_1d(Purpose::roulette, path.depth);
  path.throughput *= Rgb::all(1 / survival);
  return (++path.depth <= max_depth ? survival : 0) > draw;
}

}  // namespace raykiln
