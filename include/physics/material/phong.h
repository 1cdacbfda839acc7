#pragma once

#include "physics/material/bsdf.h"

namespace raykiln {

/// Phong's five coefficients. They conserve no energy, so only the `whitted` integrator takes them.
struct Phong {
  TexturedColor ambient, diffuse, specular;
  float shininess;
  float reflectivity;

  [[nodiscard]] RAYKILN_HD Rgb tint() const { return diffuse.color; }

  RAYKILN_HD void for_each_input(auto visit) {
    visit(ambient);
    visit(diffuse);
    visit(specular);
  }

  [[nodiscard]] RAYKILN_HD PhongTerms phong_terms(const Surface& /*surface*/,
                                                  Vec3 /*incident*/) const {
    return {ambient.color, diffuse.color, specular.color, shininess, Rgb::all(reflectivity)};
  }
};

}  // namespace raykiln
