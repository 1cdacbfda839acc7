#pragma once

#include "raykiln/geometry/shapes.h"
#include "raykiln/light/aim.h"
#include "raykiln/light/environment.h"
#include "raykiln/light/lamp.h"
#include "raykiln/material/emissive.h"
#include "raykiln/material/palette.h"

namespace raykiln {

/// An emissive primitive.
template <class Shape>
struct AreaLight {
  Shape shape;
  Emissive emission;
  uint32_t primitive;
};

using Light =
    Tagged<DirectionalLight, PointLight, AreaLight<Sphere>, AreaLight<Quad>, AreaLight<Ellipsoid>,
           AreaLight<Triangle>, AreaLight<Cutout>, EnvironmentLight>;

template <class L>
concept HasShape = requires(L light) { light.shape; };

/// Stands in for a `Palette` where a light is known to have no texture.
struct NoTextures {
  const uint32_t* words = nullptr;
};

/// Samples the light that reaches the probe's origin; its direction is not read.
template <class L, class Textures>
RAYKILN_HD LightSample sample_light(const L& light, Probe probe, Vec2 u,
                                    [[maybe_unused]] const Textures& textures) {
  if constexpr (std::same_as<L, Light>) {
    return light.visit([&](const auto& kind) { return sample_light(kind, probe, u, textures); });
  } else if constexpr (HasShape<L>) {
    auto aim = aim_at(light.shape, probe);
    probe.direction = aim.sample(u);
    const float density = aim.density(probe.direction);
    const float distance = intersect(light.shape, probe);
    const bool arrives = lesser(density, 1 / distance) > 0;
    const Surface surface = surface_at(light.shape, probe, distance);
    Emissive emission = light.emission;
    if constexpr (std::same_as<Textures, Palette>) {
      if (arrives && emission.radiance.is_textured()) {
        emission =
            textures.apply(emission, texture_point(light.shape, surface, probe, textures.details));
      }
      if constexpr (std::same_as<L, AreaLight<Cutout>>)
        emission.radiance.color *= Rgb::all(textures.coverage(light.shape, probe));
    }
    return {probe.direction, distance, emission.emitted(surface) * (arrives ? 1 / density : 0),
            density, light.primitive};
  } else if constexpr (std::same_as<L, EnvironmentLight>) {
    return light.sample(u, textures.words);
  } else {
    Incidence incidence = light.incidence_at(probe.origin);
    return {incidence.direction, incidence.distance, incidence.falloff * light.intensity, infinity,
            Hit::none};
  }
}

/// The density with which `sample_light` gives the direction of a probe that hits the light.
RAYKILN_HD inline float light_density(const Light& light, const Probe& probe,
                                      const Palette& palette) {
  return light.visit([&]<class Kind>(const Kind& kind) {
    if constexpr (HasShape<Kind>) {
      return aim_at(kind.shape, probe).density(probe.direction);
    } else if constexpr (std::same_as<Kind, EnvironmentLight>) {
      return kind.density(probe.direction, palette.words);
    } else {
      return infinity;
    }
  });
}

}  // namespace raykiln
