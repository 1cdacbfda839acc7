#include "host/scene/read_materials.h"

namespace raykiln {
namespace {

Material read_lambertian(const Field& field, const MaterialReader& reader) {
  field.allow_keys({"type", "albedo"});
  return Lambertian{reader.texture(field["albedo"], unit_range)};
}

Material read_metal(const Field& field, const MaterialReader& reader) {
  field.allow_keys({"type", "albedo", "fuzz"});
  const auto fuzz = field.find("fuzz");
  return Metal{reader.texture(field["albedo"], unit_range), fuzz ? fuzz->real(unit_range) : 0};
}

Material read_dielectric(const Field& field, const MaterialReader& /*reader*/) {
  field.allow_keys({"type", "ior"});
  const auto ior = field.find("ior");
  return Dielectric{ior ? ior->real({0.01, 100}) : 1.5F};
}

Material read_emissive(const Field& field, const MaterialReader& reader) {
  field.allow_keys({"type", "radiance", "two_sided"});
  const auto two_sided = field.find("two_sided");
  return Emissive{reader.texture(field["radiance"], any_radiance),
                  !two_sided || two_sided->boolean() ? 1.0F : 0.0F};
}

Material read_unsupported(const Field& field, const MaterialReader& /*reader*/) {
  field["type"].unsupported();
}

}  // namespace

MaterialReader::MaterialReader(const Field& root, Scene& scene) : scene_(scene) {
  if (const auto table = root.find("textures")) {
    for (const auto& member : table->members()) textures_.insert(member);
    for (const auto& [name, field] : textures_) static_cast<void>(texture(field, any_radiance));
  }
  if (const auto table = root.find("materials")) {
    for (const auto& [name, field] : table->members()) materials_[name] = add(field);
  }
}

uint32_t MaterialReader::material_of(const Field& object) {
  const auto field = object.find("material");
  if (!field) {
    if (!default_material_) default_material_ = scene_.add_material(Lambertian{Rgb::all(0.5F)});
    return *default_material_;
  }
  if (field->is_object()) return add(*field);
  if (!field->is_text()) field->expected("a material's name, or a material in braces");
  const auto named = materials_.find(field->text());
  if (named == materials_.end()) field->unknown_name("material", materials_);
  return named->second;
}

Rgb MaterialReader::texture(Field field, Range range) const {
  for (uint32_t depth = 0; field.is_text(); ++depth) {
    const auto named = textures_.find(field.text());
    if (named == textures_.end()) field.unknown_name("texture", textures_);
    if (depth == limits::nesting) field.fail("this name leads round in a cycle, or too deep");
    field = named->second;
  }
  if (field.is_object()) field["type"].unsupported();
  return field.color(range);
}

uint32_t MaterialReader::add(const Field& definition) {
  const auto read = definition["type"].choice<decltype(&read_metal)>({
      {"lambertian", read_lambertian},
      {"metal", read_metal},
      {"dielectric", read_dielectric},
      {"emissive", read_emissive},
      {"principled", read_unsupported},
      {"phong", read_unsupported},
  });
  return scene_.add_material(read(definition, *this));
}

}  // namespace raykiln
