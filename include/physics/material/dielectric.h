#pragma once

#include "physics/material/bsdf.h"

// `eta` is the index of refraction on the incident side over that on the other.

namespace raykiln {

/// By Snell's law; zero past the critical angle.
RAYKILN_HD float refracted_cosine(float cos_incident, float eta) {
  return safe_sqrt(1 - square(eta) + square(eta * cos_incident));
}

/// The reflected share of unpolarised light.
RAYKILN_HD float fresnel(float cos_incident, float eta) {
  const float cos_refracted = refracted_cosine(cos_incident, eta);
  const float across = (eta * cos_incident - cos_refracted) / (eta * cos_incident + cos_refracted);
  const float along = (cos_incident - eta * cos_refracted) / (cos_incident + eta * cos_refracted);
  return cos_refracted > 0 ? 0.5F * (square(across) + square(along)) : 1;
}

struct Refraction {
  Vec3 direction;
  float reflectance;
};

RAYKILN_HD Refraction refract(Vec3 incident, Vec3 normal, float eta) {
  const float cosine = std::abs(dot(incident, normal));
  return {eta * (incident + cosine * normal) - refracted_cosine(cosine, eta) * normal,
          fresnel(cosine, eta)};
}

/// For each face of a slab that a ray goes straight through: the root of all that the slab passes
/// on, its inner reflections included.
RAYKILN_HD float straight_share(float cos_incident, float ior) {
  const float reflectance = fresnel(cos_incident, lesser(ior, 1 / ior));
  return safe_sqrt((1 - reflectance) / (1 + reflectance));
}

/// Smooth glass, which reflects or refracts with Fresnel's odds. Radiance is denser by ior² within.
struct Dielectric {
  float ior;  ///< Inside over outside.
  Body body{};

  [[nodiscard]] RAYKILN_HD BsdfSample sample(const Surface& surface, Vec3 incident,
                                             BsdfDraws draws) const {
    const PhongTerms split = phong_terms(surface, incident);
    const bool refracts = draws.direction.x < split.refracted;
    return {choose(refracts, split.refraction, reflect(incident, surface.normal)),
            Rgb::all(refracts ? square(eta_for(surface)) : 1)};
  }

  [[nodiscard]] RAYKILN_HD Glass glass() const { return {true, true, true, ior}; }

  [[nodiscard]] RAYKILN_HD Dielectric buried(bool is_buried) const {
    return {is_buried ? 1 : ior, body};
  }

  [[nodiscard]] RAYKILN_HD Passage passage(const Surface& surface, Vec3 incident) const {
    const PhongTerms split = phong_terms(surface, incident);
    return {split.refraction, Rgb::all(split.refracted * square(eta_for(surface))),
            Rgb::all(straight_share(std::abs(dot(incident, surface.normal)), ior))};
  }

  [[nodiscard]] RAYKILN_HD PhongTerms phong_terms(const Surface& surface, Vec3 incident) const {
    Refraction bend = refract(incident, surface.normal, eta_for(surface));
    return {.mirrored = Rgb::all(bend.reflectance),
            .refracted = 1 - bend.reflectance,
            .refraction = bend.direction};
  }

  [[nodiscard]] RAYKILN_HD float eta_for(const Surface& surface) const {
    return surface.is_front() ? 1 / ior : ior;
  }
};

}  // namespace raykiln
