#pragma once

#include "physics/material/dielectric.h"
#include "physics/material/emissive.h"
#include "physics/material/isotropic.h"
#include "physics/material/lambertian.h"
#include "physics/material/metal.h"
#include "physics/material/phong.h"
#include "physics/material/principled.h"
#include "physics/math/tagged.h"

namespace raykiln {

using Material = Tagged<Lambertian, Metal, Dielectric, Emissive, Isotropic, Phong, Principled>;

// These take a tagged `Material`, as the kernel holds, or one known kind, as the CPU back end holds
// once it has sorted its paths. What a kind does not provide is black.

template <class M>
RAYKILN_HD Emissive emitter(const M& material) {
  if constexpr (IsTagged<M>) {
    return material.visit([](const auto& kind) { return emitter(kind); });
  } else if constexpr (Emits<M>) {
    return material.emitter();
  } else {
    return {};
  }
}

template <class M>
RAYKILN_HD BsdfSample sample(const M& material, const Surface& surface, Vec3 incident,
                             BsdfDraws draws) {
  if constexpr (IsTagged<M>) {
    return material.visit([&](const auto& kind) { return sample(kind, surface, incident, draws); });
  } else if constexpr (Scatters<M>) {
    return material.sample(surface, incident, draws);
  } else {
    return {incident, {}};
  }
}

template <class M>
RAYKILN_HD BsdfEval evaluate(const M& material, const Surface& surface, Vec3 incident,
                             Vec3 scattered) {
  if constexpr (IsTagged<M>) {
    return material.visit(
        [&](const auto& kind) { return evaluate(kind, surface, incident, scattered); });
  } else if constexpr (HasPdf<M>) {
    return material.evaluate(surface, incident, scattered);
  } else {
    return {};
  }
}

template <class M>
RAYKILN_HD PhongTerms phong_terms(const M& material, const Surface& surface, Vec3 incident) {
  if constexpr (IsTagged<M>) {
    return material.visit([&](const auto& kind) { return phong_terms(kind, surface, incident); });
  } else if constexpr (HasPhongTerms<M>) {
    return material.phong_terms(surface, incident);
  } else {
    return {};
  }
}

template <class M>
RAYKILN_HD Glass glass_of(const M& material) {
  if constexpr (IsTagged<M>) {
    return material.visit([](const auto& kind) { return glass_of(kind); });
  } else if constexpr (Transmits<M>) {
    return material.glass();
  } else {
    return {};
  }
}

/// The material of one kind, as a path with this interior finds it.
template <class Kind>
RAYKILN_HD Kind seen_from(Interior interior, const Kind& material, const Surface& surface) {
  if constexpr (Transmits<Kind>) {
    return material.buried(is_buried(interior, material.body, surface.is_front()));
  } else {
    return material;
  }
}

/// The colour that a denoiser or a compositor wants: white for glass and lamps.
template <class M>
RAYKILN_HD Rgb albedo(const M& material) {
  if constexpr (IsTagged<M>) {
    return material.visit([](const auto& kind) { return albedo(kind); });
  } else if constexpr (HasTint<M>) {
    return material.tint();
  } else {
    return Rgb::all(1);
  }
}

template <IsTagged M>
RAYKILN_HD bool has_pdf(const M& material) {
  return material.visit([]<class Kind>(const Kind& /*kind*/) { return HasPdf<Kind>; });
}

template <class M>
RAYKILN_HD bool is_textured(M material) {
  bool textured = false;
  if constexpr (IsTagged<M>) {
    textured = material.visit([](const auto& kind) { return is_textured(kind); });
  } else if constexpr (HasInputs<M>) {
    material.for_each_input(
        [&](const TexturedColor& input) { textured = textured || input.is_textured(); });
    if constexpr (requires { material.normal_map; })
      textured = textured || material.normal_map.is_textured();
  }
  return textured;
}

}  // namespace raykiln
