#pragma once

#include "raykiln/material/dielectric.h"
#include "raykiln/material/emissive.h"
#include "raykiln/material/lambertian.h"
#include "raykiln/material/metal.h"
#include "raykiln/math/tagged.h"

namespace raykiln {

using Material = Tagged<Lambertian, Metal, Dielectric, Emissive>;

// `emitted` and `sample` take a tagged `Material`, as the kernel holds, or one known kind, as the
// CPU back end holds once it has sorted its paths.

template <class Kind>
RAYKILN_HD Rgb emitted(const Kind& material, const Surface& surface) {
  if constexpr (Emits<Kind>) {
    return material.emitted(surface);
  } else {
    return Rgb::all(0);
  }
}

RAYKILN_HD inline Rgb emitted(const Material& material, const Surface& surface) {
  return material.visit([&](const auto& kind) { return emitted(kind, surface); });
}

template <class Kind>
RAYKILN_HD Scatter sample(const Kind& material, const Surface& surface, Vec3 incident,
                          ScatterDraws draws) {
  if constexpr (Scatters<Kind>) {
    return material.sample(surface, incident, draws);
  } else {
    return {incident, Rgb::all(0)};
  }
}

RAYKILN_HD inline Scatter sample(const Material& material, const Surface& surface, Vec3 incident,
                                 ScatterDraws draws) {
  return material.visit([&](const auto& kind) { return sample(kind, surface, incident, draws); });
}

}  // namespace raykiln
