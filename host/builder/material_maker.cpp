#include "host/builder/material_maker.h"

#include "host/json/spelling.h"

namespace raykiln {
namespace {

constexpr Range any_ior{0.01, 100};

Material make_material(const spec::Lambertian& given, const Parameter& at, TextureMaker& textures) {
  return Lambertian{textures.color(given.albedo, at["albedo"], unit_range)};
}

Material make_material(const spec::Metal& given, const Parameter& at, TextureMaker& textures) {
  return Metal{textures.color(given.albedo, at["albedo"], unit_range),
               at["fuzz"].real(given.fuzz, unit_range)};
}

Material make_material(const spec::Dielectric& given, const Parameter& at,
                       TextureMaker& /*textures*/) {
  return Dielectric{at["ior"].real(given.ior, any_ior)};
}

Material make_material(const spec::Emissive& given, const Parameter& at, TextureMaker& textures) {
  return Emissive{textures.color(given.radiance, at["radiance"], any_radiance),
                  given.two_sided ? 1.0F : 0.0F};
}

Material make_material(const spec::Principled& given, const Parameter& at, TextureMaker& textures) {
  Principled material;
  material.base_color = textures.color(given.base_color, at["base_color"], unit_range);
  material.metallic = textures.data(given.metallic, at["metallic"]);
  material.roughness = textures.data(given.roughness, at["roughness"]);
  material.transmission = textures.data(given.transmission, at["transmission"]);
  material.emission = textures.color(given.emission, at["emission"], any_radiance);
  material.ior = at["ior"].real(given.ior, any_ior);
  material.is_thin_walled = given.thin_walled ? 1 : 0;
  material.absorption =
      absorption_for(at["attenuation_color"].color(given.attenuation_color, unit_range),
                     at["attenuation_distance"].real(given.attenuation_distance, any_length));
  if (given.normal_map) {
    material.normal_map = textures.data(*given.normal_map, at["normal_map"]);
    if (!material.normal_map.is_textured()) at["normal_map"].expected("a texture", "a colour");
  }
  return material;
}

Material make_material(const spec::Phong& given, const Parameter& at, TextureMaker& textures) {
  return Phong{textures.color(given.ambient, at["ambient"], any_radiance),
               textures.color(given.diffuse, at["diffuse"], any_radiance),
               textures.color(given.specular, at["specular"], any_radiance),
               at["shininess"].real(given.shininess, {0, 1e6}),
               at["reflectivity"].real(given.reflectivity, unit_range)};
}

}  // namespace

uint32_t MaterialMaker::add(const spec::Material& material, const Parameter& at) {
  if (std::holds_alternative<spec::Phong>(material) && scene_.integrator == Integrator::path) {
    at["type"].fail(
        R"("phong" needs "integrator": "whitted"; under "path", its counterpart is "principled")");
  }
  return scene_.add_material(
      std::visit([&](const auto& kind) { return make_material(kind, at, textures_); }, material));
}

MaterialId MaterialMaker::choose(const spec::MaterialChoice& choice, const Parameter& at) {
  if (const auto* material = std::get_if<spec::Material>(&choice)) return add(*material, at);
  const auto* name = std::get_if<std::string>(&choice);
  if (name == nullptr) return MaterialId::none();
  const auto named = definitions_.materials.find(*name);
  if (named == definitions_.materials.end())
    at.fail(not_among(definitions_.materials, "material", *name));
  return named->second;
}

MediumFilling MaterialMaker::add(const spec::Medium& medium, const Parameter& at) {
  if (scene_.integrator == Integrator::whitted) at.fail(R"(a medium needs "integrator": "path")");
  return {at["density"].real(medium.density, {0, limits::coordinate}),
          scene_.add_material(Isotropic{textures_.color(medium.albedo, at["albedo"], unit_range)})};
}

}  // namespace raykiln
