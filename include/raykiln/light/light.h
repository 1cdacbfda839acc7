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

/// Samples the light that reaches the probe's origin; its direction is not read. An area light's
/// texture and holes are left to `pattern_of`.
template <class L>
RAYKILN_HD LightSample sample_light(const L& light, Probe probe, Vec2 u,
                                    [[maybe_unused]] const uint32_t* words) {
  if constexpr (IsTagged<L>) {
    return light.visit([&](const auto& kind) { return sample_light(kind, probe, u, words); });
  } else if constexpr (HasShape<L>) {
    auto aim = aim_at(light.shape, probe);
    probe.direction = aim.sample(u);
    const float density = aim.density(probe.direction);
    const float distance = distance_as_aimed(light.shape, probe);
    const bool arrives = lesser(density, 1 / distance) > 0;
    Rgb emitted = light.emission.emitted(surface_at(light.shape, probe, distance));
    return {probe.direction, distance, emitted * (arrives ? 1 / density : 0), density,
            light.primitive};
  } else if constexpr (std::same_as<L, EnvironmentLight>) {
    return light.sample(u, words);
  } else {
    Incidence incidence = light.incidence_at(probe.origin);
    return {incidence.direction, incidence.distance, incidence.falloff * light.intensity, infinity,
            Hit::none};
  }
}

/// What a light's texture and holes multiply it by, where a probe meets it at this distance.
template <IsTagged AnyLight, class Textures>
RAYKILN_HD Rgb pattern_of(const AnyLight& light, const Probe& probe, float distance,
                          const Palette<Textures>& palette) {
  Paint paint{Rgb::all(1)};
  Mask mask{paint, 0};
  TexturePoint at{};
  light.visit([&]<class Kind>(const Kind& kind) {
    if constexpr (HasShape<Kind>) {
      paint.texture = kind.emission.radiance.texture;
      if constexpr (std::same_as<Kind, AreaLight<Cutout>>) mask = kind.shape.mask;
      if (paint.is_textured() || mask.opacity.is_textured())
        at = texture_point(kind.shape, surface_at(kind.shape, probe, distance), probe,
                           palette.details);
    }
  });
  return palette.color_at(paint, at) * palette.coverage(mask, at);
}

/// The density with which `sample_light` gives the direction of a probe that hits the light.
template <IsTagged AnyLight>
RAYKILN_HD float light_density(const AnyLight& light, const Probe& probe, const uint32_t* words) {
  return light.visit([&]<class Kind>(const Kind& kind) {
    if constexpr (HasShape<Kind>) {
      return aim_at(kind.shape, probe).density(probe.direction);
    } else if constexpr (std::same_as<Kind, EnvironmentLight>) {
      return kind.density(probe.direction, words);
    } else {
      return infinity;
    }
  });
}

}  // namespace raykiln
