#include "host/load/read_materials.h"

#include "host/load/read_textures.h"
#include "host/load/read_values.h"

namespace raykiln {
namespace {

spec::Material read_lambertian(const Field& field) {
  field.allow_keys({"type", "albedo"});
  return spec::Lambertian{read_texture(field["albedo"])};
}

spec::Material read_metal(const Field& field) {
  field.allow_keys({"type", "albedo", "fuzz"});
  spec::Metal metal{read_texture(field["albedo"])};
  read_optional(field, "fuzz", metal.fuzz, read_number);
  return metal;
}

spec::Material read_dielectric(const Field& field) {
  field.allow_keys({"type", "ior"});
  spec::Dielectric dielectric;
  read_optional(field, "ior", dielectric.ior, read_number);
  return dielectric;
}

spec::Material read_emissive(const Field& field) {
  field.allow_keys({"type", "radiance", "two_sided"});
  spec::Emissive emissive{read_texture(field["radiance"])};
  read_optional(field, "two_sided", emissive.two_sided, read_boolean);
  return emissive;
}

spec::Material read_principled(const Field& field) {
  field.allow_keys({"type", "base_color", "metallic", "roughness", "emission", "transmission",
                    "ior", "normal_map", "thin_walled", "attenuation_color",
                    "attenuation_distance"});
  spec::Principled material;
  read_optional(field, "base_color", material.base_color, read_texture);
  read_optional(field, "metallic", material.metallic, read_texture);
  read_optional(field, "roughness", material.roughness, read_texture);
  read_optional(field, "transmission", material.transmission, read_texture);
  read_optional(field, "emission", material.emission, read_texture);
  read_optional(field, "ior", material.ior, read_number);
  read_optional(field, "normal_map", material.normal_map, read_texture);
  read_optional(field, "thin_walled", material.thin_walled, read_boolean);
  read_optional(field, "attenuation_color", material.attenuation_color, read_color);
  read_optional(field, "attenuation_distance", material.attenuation_distance, read_number);
  return material;
}

spec::Material read_phong(const Field& field) {
  field.allow_keys({"type", "ambient", "diffuse", "specular", "shininess", "reflectivity"});
  spec::Phong phong;
  read_optional(field, "ambient", phong.ambient, read_texture);
  read_optional(field, "diffuse", phong.diffuse, read_texture);
  read_optional(field, "specular", phong.specular, read_texture);
  read_optional(field, "shininess", phong.shininess, read_number);
  read_optional(field, "reflectivity", phong.reflectivity, read_number);
  return phong;
}

}  // namespace

spec::Material read_material(const Field& field) {
  const auto read = field["type"].choice<decltype(&read_metal)>({
      {"lambertian", read_lambertian},
      {"metal", read_metal},
      {"dielectric", read_dielectric},
      {"emissive", read_emissive},
      {"principled", read_principled},
      {"phong", read_phong},
  });
  return read(field);
}

spec::MaterialChoice read_material_choice(const Field& field) {
  if (field.is_object()) return read_material(field);
  if (!field.is_text()) field.expected("a material's name, or a material in braces");
  return std::string(field.text());
}

spec::Medium read_medium(const Field& field) {
  field.allow_keys({"density", "albedo"});
  return {read_number(field["density"]), read_texture(field["albedo"])};
}

}  // namespace raykiln
