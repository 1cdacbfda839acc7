#pragma once

#include "raykiln/material/dielectric.h"
#include "raykiln/material/emissive.h"
#include "raykiln/material/ggx.h"
#include "raykiln/math/frame.h"

namespace raykiln {

/// glTF's metallic-roughness material: GGX reflection over metal, or over a dielectric whose base
/// is diffuse or refracts as a solid.
struct Principled {
  Paint base_color{Rgb::all(0.8F)};
  Paint metallic{};                 ///< Its blue channel, as in glTF's textures.
  Paint roughness{Rgb::all(0.5F)};  ///< Its green channel.
  Paint transmission{};             ///< Its red channel.
  Paint emission{};
  Paint normal_map{};  ///< Counts only if it is a texture.
  float normal_scale = 1;
  float ior = 1.5F;

  [[nodiscard]] RAYKILN_HD Rgb tint() const { return base_color.color; }

  RAYKILN_HD void for_each_paint(auto visit) {
    visit(base_color);
    visit(metallic);
    visit(roughness);
    visit(transmission);
    visit(emission);
  }

  [[nodiscard]] RAYKILN_HD Emissive emitter() const { return {emission, 1}; }

  [[nodiscard]] RAYKILN_HD Scatter sample(const Surface& surface, Vec3 incident,
                                          ScatterDraws draws) const {
    Frame frame = Frame::around(surface.normal);
    Lobes lobes = lobes_for(surface, frame.to_local(-incident));
    Vec3 half = lobes.ggx.sample_visible(lobes.view, draws.direction);
    Refraction bend = refract(-lobes.view, half, lobes.eta);
    const float refract_odds =
        (1 - lobes.diffuse_odds) * (1 - reflect_odds(lobes, bend.reflectance));
    const bool refracts = draws.choice < refract_odds;
    const bool diffuses = draws.choice >= 1 - lobes.diffuse_odds;

    Vec3 reflected =
        choose(diffuses, sample_cosine_hemisphere(draws.direction), reflect(-lobes.view, half));
    Response response = evaluate(lobes, reflected);
    Rgb reflected_weight = response.value * (response.density > 0 ? 1 / response.density : 0);
    // Half of the tint on the way in, and half on the way out.
    const Rgb tint{std::sqrt(base_color.color.x), std::sqrt(base_color.color.y),
                   std::sqrt(base_color.color.z)};
    const float passed = lobes.clear * (1 - bend.reflectance) *
                         lobes.ggx.unshadowed(lobes.view, bend.direction) / refract_odds;
    return {frame.to_world(choose(refracts, bend.direction, reflected)),
            choose(refracts, tint * (bend.direction.z < 0 ? passed : 0), reflected_weight)};
  }

  /// Reflection only. Lights behind the surface are left to `sample`.
  [[nodiscard]] RAYKILN_HD Response evaluate(const Surface& surface, Vec3 incident,
                                             Vec3 scattered) const {
    Frame frame = Frame::around(surface.normal);
    return evaluate(lobes_for(surface, frame.to_local(-incident)), frame.to_local(scattered));
  }

  [[nodiscard]] RAYKILN_HD Finish finish(const Surface& surface, Vec3 incident) const {
    Refraction bend = refract(incident, surface.normal, eta_for(surface));
    Rgb reflectance = this->reflectance(std::abs(dot(incident, surface.normal)), bend.reflectance);
    const float shininess = clamp(0.5F / square(ggx().alpha), 1, 1e4F);
    return {.diffuse = matte_share(surface) * base_color.color,
            .specular = reflectance,
            .shininess = shininess,
            .mirrored = square(1 - roughness.color.y) * reflectance,
            .refracted =
                clear_share(surface) * (1 - bend.reflectance) * max_component(base_color.color),
            .refraction = bend.direction};
  }

 private:
  /// What depends on the view alone, in the normal's frame.
  struct Lobes {
    Vec3 view;
    Ggx ggx;
    float eta;
    Rgb diffuse;
    float diffuse_odds;
    float clear;
  };

  /// Even a mirror keeps a trace of roughness, so that no lobe is a special case.
  [[nodiscard]] RAYKILN_HD Ggx ggx() const { return {greater(square(roughness.color.y), 1e-4F)}; }

  /// From within, a solid is all clear: light that diffused in there could be trapped for good.
  [[nodiscard]] RAYKILN_HD float clear_share(const Surface& surface) const {
    return (1 - metallic.color.z) *
           (surface.side * transmission.color.x < 0 ? 1 : transmission.color.x);
  }
  [[nodiscard]] RAYKILN_HD float matte_share(const Surface& surface) const {
    return 1 - metallic.color.z - clear_share(surface);
  }

  /// An opaque surface has no inside, and its coat never reflects totally.
  [[nodiscard]] RAYKILN_HD float eta_for(const Surface& surface) const {
    const float by_side = surface.is_front() ? 1 / ior : ior;
    return transmission.color.x > 0 ? by_side : lesser(ior, 1 / ior);
  }

  [[nodiscard]] RAYKILN_HD Rgb reflectance(float cosine, float dielectric) const {
    const Rgb metal =
        lerp(base_color.color, Rgb::all(1), square(square(1 - cosine)) * (1 - cosine));
    return lerp(Rgb::all(dielectric), metal, metallic.color.z);
  }

  /// Of a facet with this dielectric reflectance.
  [[nodiscard]] RAYKILN_HD float reflect_odds(const Lobes& lobes, float dielectric) const {
    const float reflected = lerp(dielectric, 1.0F, metallic.color.z) + 1e-20F;
    return reflected / (reflected + lobes.clear * (1 - dielectric));
  }

  [[nodiscard]] RAYKILN_HD Lobes lobes_for(const Surface& surface, Vec3 view) const {
    view.z = greater(view.z, 1e-6F);
    const float eta = eta_for(surface);
    // The base gets what the coat lets through, so no energy is made. Rough facets turn to the
    // view.
    const float coat = fresnel(lerp(view.z, 1.0F, 0.4F * ggx().alpha), eta);
    Rgb diffuse = matte_share(surface) * (1 - coat) * base_color.color;
    const float glossy = 1 - matte_share(surface) * (1 - coat);
    return {view,
            ggx(),
            eta,
            diffuse,
            max_component(diffuse) / (max_component(diffuse) + glossy + 1e-20F),
            clear_share(surface)};
  }

  [[nodiscard]] RAYKILN_HD Response evaluate(const Lobes& lobes, Vec3 scattered) const {
    Vec3 half = normalize(lobes.view + scattered);
    const float cosine = clamp(dot(lobes.view, half), 0, 1);
    const float dielectric = fresnel(cosine, lobes.eta);
    const float glossy = lobes.ggx.reflection_density(lobes.view, half);
    const float matte = cosine_hemisphere_density(scattered.z);
    Rgb value =
        reflectance(cosine, dielectric) * (glossy * lobes.ggx.unshadowed(lobes.view, scattered)) +
        matte * lobes.diffuse;
    const float density = (1 - lobes.diffuse_odds) * reflect_odds(lobes, dielectric) * glossy +
                          lobes.diffuse_odds * matte;
    return {choose(scattered.z > 0, value, Rgb{}), scattered.z > 0 ? density : 0};
  }
};

}  // namespace raykiln
