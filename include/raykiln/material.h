#pragma once

#include <optional>
#include <string>
#include <variant>

#include "raykiln/texture.h"

namespace raykiln::spec {

struct Lambertian {
  Texture albedo;
};

struct Metal {
  Texture albedo;
  double fuzz = 0;
};

struct Dielectric {
  double ior = 1.5;
};

struct Emissive {
  Texture radiance;
  bool two_sided = true;
};

/// glTF's metallic-roughness model.
struct Principled {
  Texture base_color = 0.8;
  Texture metallic = 0;
  Texture roughness = 0.5;
  Texture transmission = 0;
  Texture emission = 0;
  double ior = 1.5;
  std::optional<Texture> normal_map{};
  bool thin_walled = false;
  Color attenuation_color = 1;
  double attenuation_distance = 1;
};

/// Only for the Whitted integrator.
struct Phong {
  Texture ambient = 0;
  Texture diffuse = 0;
  Texture specular = 0;
  double shininess = 32;
  double reflectivity = 0;
};

using Material = std::variant<Lambertian, Metal, Dielectric, Emissive, Principled, Phong>;

/// An object's material: none of its own, a name, or a material written in place.
using MaterialChoice = std::variant<std::monostate, std::string, Material>;

/// What fills a closed object, and scatters evenly in all directions.
struct Medium {
  double density;  ///< Extinction per world unit.
  Texture albedo;
};

}  // namespace raykiln::spec
