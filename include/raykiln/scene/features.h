#pragma once

#include "raykiln/geometry/shapes.h"
#include "raykiln/light/light.h"
#include "raykiln/material/material.h"

// The kernel is compiled once for each set of features, so that a scene pays only for what it uses.
// Each list keeps the order of its whole family's.

namespace raykiln {

/// The scenes of *Ray Tracing in One Weekend*: spheres under the sky.
struct SphereFeatures {
  using Shapes = TypeList<Sphere>;
  using Materials = TypeList<Lambertian, Metal, Dielectric, Emissive>;
  using Lights = TypeList<>;
  using Textures = TypeList<>;
};

/// Molecules and particles under lamps, perhaps on a floor.
struct ParticleFeatures : SphereFeatures {
  using Shapes = TypeList<Sphere, Quad, Plane>;
  using Lights = TypeList<DirectionalLight, PointLight>;
};

/// Flat-shaded geometry of plain colours.
struct PlainFeatures : SphereFeatures {
  using Shapes = TypeList<Sphere, Triangle, Quad, Cuboid, Plane>;
  using Lights = TypeList<DirectionalLight, PointLight, AreaLight<Sphere>, AreaLight<Quad>,
                          AreaLight<Triangle>>;
};

/// All that a model file can hold.
struct MeshFeatures {
  using Shapes = TypeList<Sphere, Triangle, Quad, Cuboid, Plane, Cutout, Instance>;
  using Materials = TypeList<Lambertian, Metal, Dielectric, Emissive, Principled>;
  using Lights = TypeList<DirectionalLight, PointLight, AreaLight<Sphere>, AreaLight<Quad>,
                          AreaLight<Triangle>, AreaLight<Cutout>, EnvironmentLight>;
  using Textures = TypeList<CheckerTexture, ImageTexture, VertexColorTexture>;
};

struct AllFeatures {
  using Shapes = raykiln::Shapes;
  using Materials = Material::Kinds;
  using Lights = Light::Kinds;
  using Textures = Texture::Kinds;
};

/// The same, where lights are sampled through glass or glass absorbs.
struct GlassFeatures : AllFeatures {};

/// Smoothed normals and environment maps come with textures.
template <class Features>
inline constexpr bool has_textures = Features::Textures::size > 0;

template <class Features>
inline constexpr bool passes_glass = std::same_as<Features, GlassFeatures>;

/// A scene gets the first that holds all it needs.
using FeatureSets = TypeList<SphereFeatures, ParticleFeatures, PlainFeatures, MeshFeatures,
                             AllFeatures, GlassFeatures>;

}  // namespace raykiln
