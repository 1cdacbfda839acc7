#pragma once

#include "host/image/raster.h"

namespace raykiln {

struct MetallicRoughness {
  Rgb base_color;
  float metallic, roughness;
};

/// The older way to describe a surface, as glTF's `KHR_materials_pbrSpecularGlossiness` has it.
struct SpecularGlossiness {
  /// The reflectance of a dielectric, seen head on. What reflects more is partly metal.
  static constexpr float dielectric_specular = 0.04F;

  Rgb diffuse, specular;
  float glossiness;

  /// The material that reflects about as much, both diffusely and specularly.
  [[nodiscard]] MetallicRoughness converted() const;
};

struct MetallicRoughnessMaps {
  Raster base_color;
  Raster metallic_roughness;  ///< In blue and green.
};

/// Converts texel by texel, at the size of the larger image. Glossiness is the specular image's
/// alpha. The results are in `Raster::drawn_encoding`.
MetallicRoughnessMaps convert_maps(const SpecularGlossiness& factors,
                                   const std::optional<Raster>& diffuse,
                                   const std::optional<Raster>& specular);

}  // namespace raykiln
