#pragma once

#include <concepts>

#include "raykiln/geometry/surface.h"

// In every material, `incident` is the unit direction in which the path arrives, into the surface.
// Densities are per unit solid angle.

namespace raykiln {

/// Uniform numbers in [0, 1) for one scattering.
struct ScatterDraws {
  Vec2 direction;
  float choice;
};

struct Scatter {
  Vec3 direction;  ///< Of any length.
  Rgb weight;      ///< BSDF times cosine over density; zero where the path is absorbed.
};

/// A material that continues paths.
template <class M>
concept Scatters = requires(const M material, Surface surface, Vec3 incident, ScatterDraws draws) {
  { material.sample(surface, incident, draws) } -> std::same_as<Scatter>;
};

/// A material whose samples spread over a solid angle, unlike those of smooth glass.
template <class M>
concept HasDensity = requires(const M material, Surface surface, Vec3 incident, Vec3 scattered) {
  { material.density(surface, incident, scattered) } -> std::same_as<float>;
};

/// A material that gives off light.
template <class M>
concept Emits = requires(const M material, Surface surface) {
  { material.emitted(surface) } -> std::same_as<Rgb>;
};

}  // namespace raykiln
