#pragma once

#include "physics/material/dielectric.h"
#include "physics/material/emissive.h"
#include "physics/material/ggx.h"
#include "physics/math/frame.h"

namespace raykiln {

/// The absorption that leaves this colour of white light after this distance.
inline Rgb absorption_for(Rgb color, float distance) {
  const auto rate = [distance](float left) {
    return std::log(1 / greater(left, 1e-20F)) / distance;
  };
  return {rate(color.x), rate(color.y), rate(color.z)};
}

/// glTF's metallic-roughness material: GGX reflection over metal, or over a dielectric whose base
/// is diffuse or transmits.
struct Principled {
  TexturedColor base_color{Rgb::all(0.8F)};
  TexturedColor metallic{};                 ///< Its blue channel, as in glTF's textures.
  TexturedColor roughness{Rgb::all(0.5F)};  ///< Its green channel.
  TexturedColor transmission{};             ///< Its red channel.
  TexturedColor emission{};
  TexturedColor normal_map{};  ///< Counts only if it is a texture.
  float normal_scale = 1;
  float ior = 1.5F;
  uint32_t is_thin_walled = 0;  ///< If so, it has no inside, and bends no ray.
  Rgb absorption{};             ///< Of the inside, per unit of length.
  Body body{};

  [[nodiscard]] RAYKILN_HD Rgb tint() const { return base_color.color; }

  RAYKILN_HD void for_each_input(auto visit) {
    visit(base_color);
    visit(metallic);
    visit(roughness);
    visit(transmission);
    visit(emission);
  }

  [[nodiscard]] RAYKILN_HD Emissive emitter() const { return {emission, 1}; }

  [[nodiscard]] RAYKILN_HD BsdfSample sample(const Surface& surface, Vec3 incident,
                                             BsdfDraws draws) const {
    Frame frame = Frame::around(surface.normal);
    Lobes lobes = lobes_for(surface, frame.to_local(-incident));
    Vec3 half = lobes.ggx.sample_visible(lobes.view, draws.direction);
    Refraction bend = refract(-lobes.view, choose(is_smooth(), Vec3{0, 0, 1}, half), lobes.eta);
    const float reflected_share = lerp(bend.reflectance, 1.0F, metallic.color.z) + 1e-20F;
    const float glossy_share = reflected_share + lobes.clear * (1 - bend.reflectance);
    const bool refracts =
        draws.choice < (1 - lobes.diffuse_odds) * (1 - reflected_share / glossy_share);
    const bool diffuses = draws.choice >= 1 - lobes.diffuse_odds;

    Vec3 mirrored = reflect(-lobes.view, half);
    Vec3 reflected = choose(diffuses, sample_cosine_hemisphere(draws.direction), mirrored);
    BsdfEval bsdf = evaluate(lobes, reflected);
    Rgb reflected_weight = bsdf.value * (bsdf.pdf > 0 ? 1 / bsdf.pdf : 0);

    // No facet of glass shadows another, so none of its light is lost: a ray that ends up on the
    // wrong side of the surface goes through it.
    Vec3 through = choose(both(refracts, is_thin_walled == 0), bend.direction,
                          choose(is_smooth(), lobes.view * Vec3{-1, -1, 1}, mirrored));
    through.z = -std::abs(through.z);
    const float passed = glossy_share / (1 - lobes.diffuse_odds) *
                         (refracts ? 1 : lobes.clear * bend.reflectance / reflected_share);
    const bool crosses = either(refracts, reflected.z < 0);
    return {frame.to_world(choose(crosses, through, reflected)),
            choose(crosses, passed * radiance_gain(lobes.eta) * crossing_tint(), reflected_weight)};
  }

  [[nodiscard]] RAYKILN_HD Glass glass() const {
    const bool transmits = transmission.color.x > 0;
    const bool is_solid = both(transmits, is_thin_walled == 0);
    return {transmits, is_solid, both(transmits, is_smooth()), is_solid ? ior : 1, absorption};
  }

  [[nodiscard]] RAYKILN_HD Principled buried(bool is_buried) const {
    Principled left = *this;
    left.base_color.color = choose(is_buried, Rgb::all(1), base_color.color);
    left.roughness.color.y = is_buried ? 0 : roughness.color.y;
    left.ior = is_buried ? 1 : ior;
    return left;
  }

  [[nodiscard]] RAYKILN_HD Passage passage(const Surface& surface, Vec3 incident) const {
    const float eta = eta_for(surface);
    Refraction bend = refract(incident, surface.normal, eta);
    Rgb passed = clear_share(surface) * crossing_tint();
    const float straight = is_thin_walled != 0
                               ? 1 - bend.reflectance
                               : straight_share(std::abs(dot(incident, surface.normal)), ior);
    return {choose(is_thin_walled != 0, incident, bend.direction),
            (is_smooth() ? (1 - bend.reflectance) * radiance_gain(eta) : 0) * passed,
            straight * passed};
  }

  /// Reflection only. Lights behind the surface are left to `sample`.
  [[nodiscard]] RAYKILN_HD BsdfEval evaluate(const Surface& surface, Vec3 incident,
                                             Vec3 scattered) const {
    Frame frame = Frame::around(surface.normal);
    return evaluate(lobes_for(surface, frame.to_local(-incident)), frame.to_local(scattered));
  }

  [[nodiscard]] RAYKILN_HD PhongTerms phong_terms(const Surface& surface, Vec3 incident) const {
    Refraction bend = refract(incident, surface.normal, eta_for(surface));
    Rgb reflectance =
        lerp(Rgb::all(bend.reflectance), metal_reflectance(std::abs(dot(incident, surface.normal))),
             metallic.color.z);
    const float shininess = clamp(0.5F / square(ggx().alpha), 1, 1e4F);
    return {.diffuse = matte_share(surface) * base_color.color,
            .specular = reflectance,
            .shininess = shininess,
            .mirrored = square(1 - roughness.color.y) * reflectance,
            .refracted =
                clear_share(surface) * (1 - bend.reflectance) * max_component(base_color.color),
            .refraction = choose(is_thin_walled != 0, incident, bend.direction)};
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

  [[nodiscard]] RAYKILN_HD bool is_smooth() const { return roughness.color.y <= 0.01F; }

  /// A solid takes half of its tint on the way in, and half on the way out.
  [[nodiscard]] RAYKILN_HD Rgb crossing_tint() const {
    Rgb color = base_color.color;
    return choose(is_thin_walled != 0, color,
                  Rgb{std::sqrt(color.x), std::sqrt(color.y), std::sqrt(color.z)});
  }

  [[nodiscard]] RAYKILN_HD float radiance_gain(float eta) const {
    return is_thin_walled != 0 ? 1 : square(eta);
  }

  /// From within, a solid is all clear: light that diffused in there could be trapped for good.
  [[nodiscard]] RAYKILN_HD float clear_share(const Surface& surface) const {
    return (1 - metallic.color.z) *
           (both(glass().is_solid, surface.side < 0) ? 1 : transmission.color.x);
  }
  [[nodiscard]] RAYKILN_HD float matte_share(const Surface& surface) const {
    return 1 - metallic.color.z - clear_share(surface);
  }

  /// An opaque or thin surface has no inside, and its coat never reflects totally.
  [[nodiscard]] RAYKILN_HD float eta_for(const Surface& surface) const {
    const float by_side = surface.is_front() ? 1 / ior : ior;
    return glass().is_solid ? by_side : lesser(ior, 1 / ior);
  }

  [[nodiscard]] RAYKILN_HD Rgb metal_reflectance(float cosine) const {
    return lerp(base_color.color, Rgb::all(1), square(square(1 - cosine)) * (1 - cosine));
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

  [[nodiscard]] RAYKILN_HD BsdfEval evaluate(const Lobes& lobes, Vec3 scattered) const {
    Vec3 half = normalize(lobes.view + scattered);
    const float cosine = clamp(dot(lobes.view, half), 0, 1);
    const float dielectric = fresnel(cosine, lobes.eta);
    const float glossy = lobes.ggx.reflection_pdf(lobes.view, half);
    const float matte = cosine_hemisphere_pdf(scattered.z);
    const float unshadowed = lobes.ggx.unshadowed(lobes.view, scattered);
    Rgb metal = metal_reflectance(cosine) *
                (Rgb::all(1) + lobes.ggx.multiple_scattering(lobes.view) * base_color.color);
    const float coat = (1 - metallic.color.z - lobes.clear) * unshadowed + lobes.clear;
    Rgb value = glossy * (metallic.color.z * unshadowed * metal + Rgb::all(coat * dielectric)) +
                matte * lobes.diffuse;
    const float pdf = (1 - lobes.diffuse_odds) * reflect_odds(lobes, dielectric) * glossy +
                      lobes.diffuse_odds * matte;
    return {choose(scattered.z > 0, value, Rgb{}), scattered.z > 0 ? pdf : 0};
  }
};

}  // namespace raykiln
