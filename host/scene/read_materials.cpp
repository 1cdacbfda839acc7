#include "host/scene/read_materials.h"

namespace raykiln {
namespace {

Material read_lambertian(const Field& field, TextureReader& textures) {
  field.allow_keys({"type", "albedo"});
  return Lambertian{textures.paint(field["albedo"], unit_range)};
}

Material read_metal(const Field& field, TextureReader& textures) {
  field.allow_keys({"type", "albedo", "fuzz"});
  const auto fuzz = field.find("fuzz");
  return Metal{textures.paint(field["albedo"], unit_range), fuzz ? fuzz->real(unit_range) : 0};
}

Material read_dielectric(const Field& field, TextureReader& /*textures*/) {
  field.allow_keys({"type", "ior"});
  const auto ior = field.find("ior");
  return Dielectric{ior ? ior->real({0.01, 100}) : 1.5F};
}

Material read_emissive(const Field& field, TextureReader& textures) {
  field.allow_keys({"type", "radiance", "two_sided"});
  const auto two_sided = field.find("two_sided");
  return Emissive{textures.paint(field["radiance"], any_radiance),
                  !two_sided || two_sided->boolean() ? 1.0F : 0.0F};
}

Material read_phong(const Field& field, TextureReader& textures) {
  field.allow_keys({"type", "ambient", "diffuse", "specular", "shininess", "reflectivity"});
  const auto paint = [&](std::string_view key) {
    const auto value = field.find(key);
    return value ? textures.paint(*value, any_radiance) : Paint{};
  };
  const auto shininess = field.find("shininess");
  const auto reflectivity = field.find("reflectivity");
  return Phong{paint("ambient"), paint("diffuse"), paint("specular"),
               shininess ? shininess->real({0, 1e6}) : 32,
               reflectivity ? reflectivity->real(unit_range) : 0};
}

}  // namespace

MaterialReader::MaterialReader(const Field& root, const std::filesystem::path& folder, Scene& scene)
    : scene_(scene), textures_(root, folder, scene) {
  if (const auto table = root.find("materials")) {
    for (const auto& [name, field] : table->members()) materials_[name] = add(field);
  }
}

uint32_t MaterialReader::material_of(const Field& object) {
  const auto field = object.find("material");
  if (!field) {
    if (!default_material_) default_material_ = scene_.add_material(Lambertian{{Rgb::all(0.5F)}});
    return *default_material_;
  }
  if (field->is_object()) return add(*field);
  if (!field->is_text()) field->expected("a material's name, or a material in braces");
  const auto named = materials_.find(field->text());
  if (named == materials_.end()) field->unknown_name("material", materials_);
  return named->second;
}

uint32_t MaterialReader::add(const Field& definition) {
  const Field type = definition["type"];
  type.refuse_unsupported({"principled"});
  const auto read = type.choice<decltype(&read_metal)>({
      {"lambertian", read_lambertian},
      {"metal", read_metal},
      {"dielectric", read_dielectric},
      {"emissive", read_emissive},
      {"phong", read_phong},
  });
  if (read == read_phong && scene_.integrator == Integrator::path) {
    type.fail(
        R"("phong" needs "integrator": "whitted"; under "path", its counterpart is "principled")");
  }
  return scene_.add_material(read(definition, textures_));
}

}  // namespace raykiln
