#pragma once

#include "physics/geometry/shapes.h"
#include "physics/light/aim.h"
#include "physics/light/environment.h"
#include "physics/light/lamp.h"
#include "physics/material/emissive.h"
#include "physics/material/palette.h"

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

/// Samples the light that reaches the query's origin; its direction is not read. An area light's
/// texture and holes are left to `pattern_of`.
template <class L>
RAYKILN_HD LightSample sample_light(const L& light, RayQuery query, Vec2 u,
                                    [[maybe_unused]] const uint32_t* words) {
  if constexpr (IsTagged<L>) {
    return light.visit([&](const auto& kind) { return sample_light(kind, query, u, words); });
  } else if constexpr (HasShape<L>) {
    auto aim = aim_at(light.shape, query);
    query.direction = aim.sample(u);
    const float pdf = aim.pdf(query.direction);
    const float distance = distance_as_aimed(light.shape, query);
    const bool arrives = lesser(pdf, 1 / distance) > 0;
    Rgb emitted = light.emission.emitted(surface_at(light.shape, query, distance));
    return {query.direction, distance, emitted * (arrives ? 1 / pdf : 0), pdf, light.primitive};
  } else if constexpr (std::same_as<L, EnvironmentLight>) {
    return light.sample(u, words);
  } else {
    Incidence incidence = light.incidence_at(query.origin);
    return {incidence.direction, incidence.distance, incidence.falloff * light.intensity, infinity,
            Hit::none};
  }
}

/// What a light's texture and holes multiply it by, where a query meets it at this distance.
template <IsTagged AnyLight, class Textures>
RAYKILN_HD Rgb pattern_of(const AnyLight& light, const RayQuery& query, float distance,
                          const Palette<Textures>& palette) {
  TexturedColor input{Rgb::all(1)};
  Mask mask{input, 0};
  TexturePoint at{};
  light.visit([&]<class Kind>(const Kind& kind) {
    if constexpr (HasShape<Kind>) {
      input.texture = kind.emission.radiance.texture;
      if constexpr (std::same_as<Kind, AreaLight<Cutout>>) mask = kind.shape.mask;
      if (input.is_textured() || mask.opacity.is_textured())
        at = texture_point(kind.shape, surface_at(kind.shape, query, distance), query,
                           palette.details);
    }
  });
  return palette.color_at(input, at) * palette.coverage(mask, at);
}

/// The pdf with which `sample_light` gives the direction of a query that hits the light.
template <IsTagged AnyLight>
RAYKILN_HD float light_pdf(const AnyLight& light, const RayQuery& query, const uint32_t* words) {
  return light.visit([&]<class Kind>(const Kind& kind) {
    if constexpr (HasShape<Kind>) {
      return aim_at(kind.shape, query).pdf(query.direction);
    } else if constexpr (std::same_as<Kind, EnvironmentLight>) {
      return kind.pdf(query.direction, words);
    } else {
      return infinity;
    }
  });
}

}  // namespace raykiln
