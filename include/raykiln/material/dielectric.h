#pragma once

#include "raykiln/material/scatter.h"

namespace raykiln {

/// The reflected share of unpolarised light. `eta` is the index on the incident side over the
/// other.
RAYKILN_HD inline float fresnel(float cos_incident, float cos_refracted, float eta) {
  const float across = (eta * cos_incident - cos_refracted) / (eta * cos_incident + cos_refracted);
  const float along = (cos_incident - eta * cos_refracted) / (cos_incident + eta * cos_refracted);
  return cos_refracted > 0 ? 0.5F * (square(across) + square(along)) : 1;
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
    const float eta = surface.is_front() ? 1 / ior : ior;
    const float cos_incident = std::abs(dot(incident, surface.normal));
    const float cos_refracted = safe_sqrt(1 - square(eta) * (1 - square(cos_incident)));
    const float reflectance = fresnel(cos_incident, cos_refracted, eta);
    // Snell's law scales the tangential part by eta.
    const Vec3 tangential = incident + cos_incident * surface.normal;
    return {.mirrored = Rgb::all(reflectance),
            .refracted = 1 - reflectance,
            .refraction = eta * tangential - cos_refracted * surface.normal};
  }
};

}  // namespace raykiln
