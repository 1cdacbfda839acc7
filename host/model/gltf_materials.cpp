#include "host/model/gltf_materials.h"

#include "host/input/limits.h"
#include "host/model/specular_glossiness.h"

namespace raykiln::gltf {
namespace {

const tinygltf::Value& feature(const tinygltf::Material& material, const std::string& name) {
  return extension(material, "KHR_materials_" + name);
}

/// A material's colour and alpha, from whichever workflow it follows.
struct BaseColor {
  explicit BaseColor(const tinygltf::Material& material) {
    const tinygltf::Value& older = feature(material, "pbrSpecularGlossiness");
    const auto& pbr = material.pbrMetallicRoughness;
    const std::vector<double> rgba =
        older.IsObject() ? numbers_in(older, "diffuseFactor", 4, 1) : pbr.baseColorFactor;
    color = color_from(rgba, 1);
    alpha = rgba.size() == 4 ? bounded(rgba[3], 0, 1) : 1;
    map = older.IsObject() ? TextureUse::in(older, "diffuseTexture")
                           : TextureUse::of(pbr.baseColorTexture);
  }

  Rgb color;
  float alpha;
  TextureUse map;
};

class MaterialConverter {
 public:
  MaterialConverter(const tinygltf::Material& material, const ModelRequest& request,
                    Textures& textures, TextureLayers& layers)
      : source_(material),
        base_(material),
        request_(request),
        textures_(textures),
        layers_(layers) {}

  Look convert(bool vertex_colors) {
    SceneDescription& scene = request_.scene;
    const bool unlit = feature(source_, "unlit").IsObject();
    Principled material = unlit ? Principled{.base_color = base_color()} : lit_material();
    if (vertex_colors)
      material.base_color = scene.add_texture(VertexColorTexture{material.base_color});
    // Scans come as unlit, with their colours in the base; matte shows those best.
    return {scene.add_material(unlit ? Material(Lambertian{material.base_color}) : material),
            mask(), &layers_, !source_.doubleSided && !material.glass().is_solid};
  }

 private:
  Principled lit_material() {
    const tinygltf::Value& older = feature(source_, "pbrSpecularGlossiness");
    Principled material = older.IsObject() ? specular_glossiness(older) : metallic_roughness();

    const tinygltf::Value& transmission = feature(source_, "transmission");
    material.transmission = scalar(number_in(transmission, "transmissionFactor", 0),
                                   TextureUse::in(transmission, "transmissionTexture"));
    const double ior = number_in(feature(source_, "ior"), "ior", 1.5);
    material.ior = ior == 0 ? 100 : bounded(ior, 0.01, 100);  // Zero stands for infinity.

    const tinygltf::Value& volume = feature(source_, "volume");
    material.is_thin_walled = number_in(volume, "thicknessFactor", 0) > 0 ? 0 : 1;
    if (const double distance = number_in(volume, "attenuationDistance", 0); distance > 0) {
      material.absorption =
          absorption_for(color_from(numbers_in(volume, "attenuationColor", 3, 1), 1),
                         bounded(distance, limits::smallest_length, limits::coordinate));
    }

    const double strength = number_in(feature(source_, "emissive_strength"), "emissiveStrength", 1);
    material.emission = textured_color(
        bounded(strength, 0, limits::radiance) * color_from(source_.emissiveFactor, 0),
        TextureUse::of(source_.emissiveTexture), Transfer::srgb);

    const TextureUse normals = TextureUse::of(source_.normalTexture);
    if (const auto image =
            textures_.load(normals.texture, Transfer::linear, ImageLibrary::Part::color)) {
      material.normal_map = {Rgb::all(1),
                             layers_.add(*image, normals.mapping, TextureLayers::Use::normals)};
      material.normal_scale = bounded(source_.normalTexture.scale, -1e3, 1e3);
    }
    return material;
  }

  Principled metallic_roughness() {
    const auto& pbr = source_.pbrMetallicRoughness;
    const TextureUse map = TextureUse::of(pbr.metallicRoughnessTexture);
    return {.base_color = base_color(),
            .metallic = scalar(pbr.metallicFactor, map),
            .roughness = scalar(pbr.roughnessFactor, map)};
  }

  Principled specular_glossiness(const tinygltf::Value& older) {
    const SpecularGlossiness factors{base_.color,
                                     color_from(numbers_in(older, "specularFactor", 3, 1), 1),
                                     bounded(number_in(older, "glossinessFactor", 1), 0, 1)};
    const TextureUse specular_map = TextureUse::in(older, "specularGlossinessTexture");
    const std::optional<Raster> specular = textures_.decode(specular_map.texture);
    const bool is_dielectric =
        !specular && max_component(factors.specular) <= SpecularGlossiness::dielectric_specular;
    const std::optional<Raster> diffuse =
        is_dielectric ? std::nullopt : textures_.decode(base_.map.texture);
    if (!diffuse && !specular) {
      const MetallicRoughness plain = factors.converted();
      return {.base_color = textured_color(plain.base_color, base_.map, Transfer::srgb),
              .metallic = {Rgb::all(plain.metallic)},
              .roughness = {Rgb::all(plain.roughness)}};
    }
    if (diffuse && specular && base_.map.mapping != specular_map.mapping)
      request_.warn("a specular colour takes the coordinates of its diffuse texture");
    MetallicRoughnessMaps maps = convert_maps(factors, diffuse, specular);
    const auto drawn = [&](Raster& raster, const TextureUse& use) {
      const ImageTexture image =
          request_.images.add(std::move(raster), Raster::drawn_encoding).texture;
      return TexturedColor{Rgb::all(1),
                           layers_.add(textures_.sampled_as(use.texture, image), use.mapping)};
    };
    const TexturedColor both = drawn(maps.metallic_roughness, specular ? specular_map : base_.map);
    return {.base_color = drawn(maps.base_color, diffuse ? base_.map : specular_map),
            .metallic = both,
            .roughness = both};
  }

  std::optional<Mask> mask() {
    if (source_.alphaMode != "MASK" && source_.alphaMode != "BLEND") return std::nullopt;
    return Mask{textured_color(Rgb::all(base_.alpha), base_.map, Transfer::linear,
                               ImageLibrary::Part::alpha),
                source_.alphaMode == "MASK" ? bounded(source_.alphaCutoff, 0, 2) : Mask::by_chance};
  }

  TexturedColor base_color() { return textured_color(base_.color, base_.map, Transfer::srgb); }

  TexturedColor scalar(double factor, const TextureUse& use) {
    return textured_color(Rgb::all(bounded(factor, 0, 1)), use, Transfer::linear);
  }

  TexturedColor textured_color(Rgb factor, const TextureUse& use, Transfer encoding,
                               ImageLibrary::Part part = ImageLibrary::Part::color) {
    if (factor == Rgb{}) return {factor};
    const std::optional<ImageTexture> image = textures_.load(use.texture, encoding, part);
    return {factor, image ? layers_.add(*image, use.mapping) : TexturedColor::no_texture};
  }

  const tinygltf::Material& source_;
  BaseColor base_;
  const ModelRequest& request_;
  Textures& textures_;
  TextureLayers& layers_;
};

}  // namespace

const Look& Materials::look_of(int material, bool vertex_colors) {
  const auto [entry, is_new] = looks_.try_emplace({material, vertex_colors});
  if (!is_new) return entry->second;
  if (!request_.wants_materials || material < 0)
    return entry->second = plain_look(request_.scene, vertex_colors && request_.wants_materials);
  return entry->second = MaterialConverter(item(document_->materials, material, "material"),
                                           request_, textures_, layers_.emplace_back(request_))
                             .convert(vertex_colors);
}

std::optional<Rgb> Materials::color_of_points(int material) const {
  if (!request_.wants_materials || material < 0) return std::nullopt;
  const tinygltf::Material& source = item(document_->materials, material, "material");
  const BaseColor base(source);
  if (base.map.texture >= 0 || color_from(source.emissiveFactor, 0) != Rgb{})
    request_.warn("leaving out the textures and emission of points");
  return base.color;
}

void Materials::finish() { std::ranges::for_each(layers_, &TextureLayers::finish); }

}  // namespace raykiln::gltf
