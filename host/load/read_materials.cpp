#include "host/load/read_materials.h"

namespace raykiln {
namespace {

constexpr Range any_ior{0.01, 100};

Material read_lambertian(const Field& field, TextureReader& textures) {
  field.allow_keys({"type", "albedo"});
  return Lambertian{textures.textured_color(field["albedo"], unit_range)};
}

Material read_metal(const Field& field, TextureReader& textures) {
  field.allow_keys({"type", "albedo", "fuzz"});
  const auto fuzz = field.find("fuzz");
  return Metal{textures.textured_color(field["albedo"], unit_range),
               fuzz ? fuzz->real(unit_range) : 0};
}

Material read_dielectric(const Field& field, TextureReader& /*textures*/) {
  field.allow_keys({"type", "ior"});
  const auto ior = field.find("ior");
  return Dielectric{ior ? ior->real(any_ior) : 1.5F};
}

Material read_emissive(const Field& field, TextureReader& textures) {
  field.allow_keys({"type", "radiance", "two_sided"});
  const auto two_sided = field.find("two_sided");
  return Emissive{textures.textured_color(field["radiance"], any_radiance),
                  !two_sided || two_sided->boolean() ? 1.0F : 0.0F};
}

Material read_principled(const Field& field, TextureReader& textures) {
  field.allow_keys({"type", "base_color", "metallic", "roughness", "emission", "transmission",
                    "ior", "normal_map", "thin_walled", "attenuation_color",
                    "attenuation_distance"});
  Principled material;
  if (const auto color = field.find("base_color"))
    material.base_color = textures.textured_color(*color, unit_range);
  if (const auto metallic = field.find("metallic")) material.metallic = textures.data(*metallic);
  if (const auto roughness = field.find("roughness"))
    material.roughness = textures.data(*roughness);
  if (const auto clear = field.find("transmission")) material.transmission = textures.data(*clear);
  if (const auto emission = field.find("emission"))
    material.emission = textures.textured_color(*emission, any_radiance);
  if (const auto ior = field.find("ior")) material.ior = ior->real(any_ior);
  if (const auto thin = field.find("thin_walled"))
    material.is_thin_walled = thin->boolean() ? 1 : 0;
  const auto attenuation = field.find("attenuation_color");
  const auto distance = field.find("attenuation_distance");
  material.absorption = absorption_for(attenuation ? attenuation->color(unit_range) : Rgb::all(1),
                                       distance ? distance->real(any_length) : 1);
  if (const auto normals = field.find("normal_map")) {
    material.normal_map = textures.data(*normals);
    if (!material.normal_map.is_textured()) normals->expected("a texture");
  }
  return material;
}

Material read_phong(const Field& field, TextureReader& textures) {
  field.allow_keys({"type", "ambient", "diffuse", "specular", "shininess", "reflectivity"});
  const auto textured_color = [&](std::string_view key) {
    const auto value = field.find(key);
    return value ? textures.textured_color(*value, any_radiance) : TexturedColor{};
  };
  const auto shininess = field.find("shininess");
  const auto reflectivity = field.find("reflectivity");
  return Phong{textured_color("ambient"), textured_color("diffuse"), textured_color("specular"),
               shininess ? shininess->real({0, 1e6}) : 32,
               reflectivity ? reflectivity->real(unit_range) : 0};
}

}  // namespace

MaterialReader::MaterialReader(const Field& root, const std::filesystem::path& folder,
                               ImageLibrary& images, SceneDescription& scene)
    : scene_(scene), textures_(root, folder, images, scene) {
  textures_.check_table();
  if (const auto table = root.find("materials")) {
    for (const auto& [name, field] : table->members()) materials_.emplace(name, add(field));
  }
}

MaterialReader::MaterialReader(const Definitions& definitions, ImageLibrary& images,
                               SceneDescription& scene)
    : scene_(scene),
      textures_(Field(definitions.textures, definitions.path.native()),
                definitions.path.parent_path(), images, scene),
      materials_(definitions.materials) {}

uint32_t MaterialReader::material(const Field& field) {
  if (field.is_object()) return add(field);
  if (!field.is_text()) field.expected("a material's name, or a material in braces");
  const auto named = materials_.find(field.text());
  if (named == materials_.end()) field.unknown_name("material", materials_);
  return named->second;
}

MediumFilling MaterialReader::medium(const Field& field) {
  if (scene_.integrator == Integrator::whitted)
    field.fail(R"(a medium needs "integrator": "path")");
  field.allow_keys({"density", "albedo"});
  return {field["density"].real({0, limits::coordinate}),
          scene_.add_material(Isotropic{textures_.textured_color(field["albedo"], unit_range)})};
}

uint32_t MaterialReader::add(const Field& definition) {
  const Field type = definition["type"];
  const auto read = type.choice<decltype(&read_metal)>({
      {"lambertian", read_lambertian},
      {"metal", read_metal},
      {"dielectric", read_dielectric},
      {"emissive", read_emissive},
      {"principled", read_principled},
      {"phong", read_phong},
  });
  if (read == read_phong && scene_.integrator == Integrator::path) {
    type.fail(
        R"("phong" needs "integrator": "whitted"; under "path", its counterpart is "principled")");
  }
  return scene_.add_material(read(definition, textures_));
}

}  // namespace raykiln
