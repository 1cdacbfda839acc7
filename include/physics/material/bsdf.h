#pragma once

#include <concepts>

#include "physics/geometry/surface.h"
#include "physics/material/interior.h"
#include "physics/texture/textured_color.h"

// In every material, `incident` is the unit direction in which the path arrives, into the surface.
// Pdfs are per unit solid angle. A material provides whichever of these concepts apply to it.

namespace raykiln {

/// Uniform numbers in [0, 1) for one scattering.
struct BsdfDraws {
  Vec2 direction;
  float choice;
};

struct BsdfSample {
  Vec3 direction;  ///< Of any length.
  Rgb weight;      ///< BSDF times cosine over pdf; zero where the path is absorbed.
};

/// How a material scatters towards one given direction.
struct BsdfEval {
  Rgb value;  ///< BSDF times cosine.
  float pdf;  ///< With which `sample` chooses that direction.
};

/// A material in the terms of Whitted's ray tracing, with Phong's shading.
struct PhongTerms {
  Rgb ambient{}, diffuse{}, specular{};
  float shininess = 1;
  Rgb mirrored{};       ///< The mirrored ray's weight.
  float refracted = 0;  ///< The refracted ray's weight.
  Vec3 refraction{};    ///< Its direction.
};

/// What a path needs to know of a material that may let light through.
struct Glass {
  bool transmits = false;
  bool is_solid = false;  ///< It transmits, and has an inside.
  bool is_clear = false;  ///< It transmits without blur.
  float ior = 1;          ///< Of the inside; 1 if there is none.
  Rgb absorption{};       ///< Of the inside, per unit of length.
};

/// How a shadow ray crosses a surface.
struct Passage {
  Vec3 direction;  ///< As `sample` refracts it.
  Rgb refracted;   ///< The weight of that; zero unless the glass is clear.
  Rgb straight;    ///< The weight if it goes straight on instead.
};

/// A material that continues paths.
template <class M>
concept Scatters = requires(const M material, Surface surface, Vec3 incident, BsdfDraws draws) {
  { material.sample(surface, incident, draws) } -> std::same_as<BsdfSample>;
};

/// A material whose samples spread over a solid angle, unlike those of smooth glass, so that it
/// gains from sampling lights.
template <class M>
concept HasPdf = requires(const M material, Surface surface, Vec3 incident, Vec3 scattered) {
  { material.evaluate(surface, incident, scattered) } -> std::same_as<BsdfEval>;
};

/// A material that may let light through. `buried` is the same with no surface left, for a face
/// inside its own body.
template <class M>
concept Transmits = requires(const M material, Surface surface, Vec3 incident, bool is_buried) {
  { material.body } -> std::convertible_to<Body>;
  { material.glass() } -> std::same_as<Glass>;
  { material.passage(surface, incident) } -> std::same_as<Passage>;
  { material.buried(is_buried) } -> std::same_as<M>;
};

/// A material that gives off light, as the `Emissive` that `emitter` returns would.
template <class M>
concept Emits = requires(const M material, Surface surface) {
  { material.emitter().emitted(surface) } -> std::same_as<Rgb>;
};

/// A material with a colour of its own, which the albedo layer shows.
template <class M>
concept HasTint = requires(const M material) {
  { material.tint() } -> std::same_as<Rgb>;
};

/// A material that the `whitted` integrator can shade.
template <class M>
concept HasPhongTerms = requires(const M material, Surface surface, Vec3 incident) {
  { material.phong_terms(surface, incident) } -> std::same_as<PhongTerms>;
};

}  // namespace raykiln
