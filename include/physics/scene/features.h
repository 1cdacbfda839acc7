#pragma once

#include "physics/geometry/shapes.h"
#include "physics/light/light.h"
#include "physics/material/material.h"

// The kernel is compiled once for each set of features, so that a scene pays only for what it uses.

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

/// Dispatch stops at the first kind that fits, so a set must keep its families' order.
template <class... Sets>
using KeepOrder =
    std::bool_constant<((Sets::Shapes::template is_sublist_of<AllFeatures::Shapes> &&
                         Sets::Materials::template is_sublist_of<AllFeatures::Materials> &&
                         Sets::Lights::template is_sublist_of<AllFeatures::Lights> &&
                         Sets::Textures::template is_sublist_of<AllFeatures::Textures>) &&
                        ...)>;
static_assert(FeatureSets::Apply<KeepOrder>::value);
static_assert(FeatureSets::tag_of<AllFeatures>() + 2 == FeatureSets::size &&
                  FeatureSets::tag_of<GlassFeatures>() + 1 == FeatureSets::size,
              "a set after the two that hold every scene would never be chosen");

}  // namespace raykiln
