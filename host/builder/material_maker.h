#pragma once

#include "host/builder/texture_maker.h"
#include "raykiln/material.h"

namespace raykiln {

struct MediumFilling {
  float density;
  uint32_t material;
};

/// Checks materials and adds them to a scene, whose integrator must be set.
class MaterialMaker {
 public:
  MaterialMaker(const Definitions& definitions, TextureMaker& textures, SceneDescription& scene)
      : definitions_(definitions), textures_(textures), scene_(scene) {}

  /// Returns its index.
  uint32_t add(const spec::Material& material, const Parameter& at);

  MaterialId choose(const spec::MaterialChoice& choice, const Parameter& at);
  MediumFilling add(const spec::Medium& medium, const Parameter& at);

 private:
  const Definitions& definitions_;
  TextureMaker& textures_;
  SceneDescription& scene_;
};

}  // namespace raykiln
