#pragma once

#include "host/builder/material_maker.h"
#include "raykiln/scene.h"

namespace raykiln {

/// A caller's arrays, checked and copied, which wait for the scene's origin to be known.
struct ArrayObject {
  Geometry geometry;
  MaterialId material;
  std::optional<ParticleObject> particles;
};

// These take the material from `material`, and only note the text in the arrays' own.

ArrayObject make_array_object(const Particles& particles, const spec::MaterialChoice& material,
                              MaterialMaker& materials, SceneDescription& scene);
ArrayObject make_array_object(const Mesh& mesh, const spec::MaterialChoice& material,
                              MaterialMaker& materials, SceneDescription& scene);

/// Appends it to the world's shapes.
void place_array_object(ArrayObject object, SceneDescription& scene);

}  // namespace raykiln
