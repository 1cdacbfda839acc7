#pragma once

#include "raykiln/material/scatter.h"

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

/// Smooth glass, which reflects or refracts with Fresnel's odds. As in *Ray Tracing in One
/// Weekend*, radiance is not scaled by eta², which cancels on any path that leaves the glass again.
struct Dielectric {
  float ior;  ///< Inside over outside.

  [[nodiscard]] RAYKILN_HD Scatter sample(const Surface& surface, Vec3 incident,
                                          ScatterDraws draws) const {
    const Finish split = finish(surface, incident);
    const bool refracts = draws.direction.x < split.refracted;
    return {choose(refracts, split.refraction, reflect(incident, surface.normal)), Rgb::all(1)};
  }

  [[nodiscard]] RAYKILN_HD Finish finish(const Surface& surface, Vec3 incident) const {
    Refraction bend = refract(incident, surface.normal, surface.is_front() ? 1 / ior : ior);
    return {.mirrored = Rgb::all(bend.reflectance),
            .refracted = 1 - bend.reflectance,
            .refraction = bend.direction};
  }
};

}  // namespace raykiln
