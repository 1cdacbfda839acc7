#include "host/model/gltf_materials.h"

#include "host/image/image_file.h"
#include "host/limits.h"
#include "host/text.h"

namespace raykiln {
namespace {

double number_or(const tinygltf::Value& value, double fallback) {
  return value.IsNumber() ? value.GetNumberAsDouble() : fallback;
}

int index_or(const tinygltf::Value& value, int fallback) {
  return value.IsInt() ? value.GetNumberAsInt() : fallback;
}

Wrap wrap_of(int mode) {
  if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::clamp;
  return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::mirror : Wrap::repeat;
}

template <class TextureInfo>
GltfMaterials::UvMapping mapping_of(const TextureInfo& info) {
  const auto value = [&](const char* key) {
    return GltfDocument::extension(info.extensions, "KHR_texture_transform", key);
  };
  const auto pair = [&](const char* key, double fallback) {
    const tinygltf::Value list = value(key);
    return list.ArrayLen() == 2
               ? Vec3d{number_or(list.Get(0), fallback), number_or(list.Get(1), fallback), fallback}
               : Vec3d::all(fallback);
  };
  return {index_or(value("texCoord"), info.texCoord),
          Affine::scale(pair("scale", 1))
              .then(Affine::rotation({0, 0, -1},
                                     number_or(value("rotation"), 0) * 180 / std::numbers::pi))
              .then({{}, pair("offset", 0)})};
}

}  // namespace

const Look& GltfMaterials::look_of(int material, bool vertex_colors) {
  const auto [entry, is_new] = looks_.try_emplace({material, vertex_colors});
  if (!is_new) return entry->second;
  SceneDescription& scene = request_.scene;
  if (request_.wants_materials && material >= 0) {
    return entry->second = convert(GltfDocument::item(document_->materials, material, "material"),
                                   vertex_colors);
  }
  return entry->second = plain_look(scene, vertex_colors && request_.wants_materials);
}

GltfMaterials::UvMapping GltfMaterials::uv_mapping_of(int index) const {
  if (index < 0 || !request_.wants_materials) return {};
  const tinygltf::Material& material = GltfDocument::item(document_->materials, index, "material");
  const auto& pbr = material.pbrMetallicRoughness;
  for (const auto* info :
       {&pbr.baseColorTexture, &material.emissiveTexture, &pbr.metallicRoughnessTexture}) {
    if (info->index >= 0) return mapping_of(*info);
  }
  return mapping_of(material.normalTexture);
}

Look GltfMaterials::convert(const tinygltf::Material& material, bool vertex_colors) {
  SceneDescription& scene = request_.scene;
  const auto& pbr = material.pbrMetallicRoughness;
  const auto extension = [&](const std::string& name, const char* key) {
    return GltfDocument::extension(material.extensions, "KHR_materials_" + name, key);
  };
  const auto scalar = [&](double factor, int texture) {
    return paint(Rgb::all(bounded(factor, 0, 1)), texture, Transfer::linear);
  };

  Paint base =
      paint(color_from(pbr.baseColorFactor, 1), pbr.baseColorTexture.index, Transfer::srgb);
  if (vertex_colors) base = scene.add_texture(VertexColorTexture{base});
  const float strength = bounded(number_or(extension("emissive_strength", "emissiveStrength"), 1),
                                 0, limits::radiance);
  const tinygltf::Value clear_map = extension("transmission", "transmissionTexture");
  const double ior = number_or(extension("ior", "ior"), 1.5);
  const Principled principled{
      .base_color = base,
      .metallic = scalar(pbr.metallicFactor, pbr.metallicRoughnessTexture.index),
      .roughness = scalar(pbr.roughnessFactor, pbr.metallicRoughnessTexture.index),
      .transmission = scalar(number_or(extension("transmission", "transmissionFactor"), 0),
                             clear_map.Has("index") ? index_or(clear_map.Get("index"), -1) : -1),
      .emission = paint(strength * color_from(material.emissiveFactor, 0),
                        material.emissiveTexture.index, Transfer::srgb),
      .normal_map = scalar(1, material.normalTexture.index),
      .normal_scale = bounded(material.normalTexture.scale, -1e3, 1e3),
      .ior = ior == 0 ? 100 : bounded(ior, 0.01, 100),  // Zero stands for infinity.
  };
  // Scans come as unlit, with their colours in the base; matte shows those best.
  const bool unlit = material.extensions.contains("KHR_materials_unlit");
  Look look{unlit ? scene.add_material(Lambertian{base}) : scene.add_material(principled), {}};
  if (material.alphaMode == "MASK" || material.alphaMode == "BLEND") {
    const float alpha = pbr.baseColorFactor.size() == 4 ? bounded(pbr.baseColorFactor[3], 0, 1) : 1;
    look.mask = {
        paint(Rgb::all(alpha), pbr.baseColorTexture.index, Transfer::linear,
              ImageLibrary::Part::alpha),
        material.alphaMode == "MASK" ? bounded(material.alphaCutoff, 0, 2) : Mask::by_chance};
  }
  return look;
}

Paint GltfMaterials::paint(Rgb factor, int index, Transfer encoding, ImageLibrary::Part part) {
  if (index < 0 || factor == Rgb{}) return {factor};
  const tinygltf::Texture& texture = GltfDocument::item(document_->textures, index, "texture");
  if (texture.source < 0) return {factor};
  std::optional<ImageTexture> picture = image(texture.source, encoding, part);
  if (!picture) return {factor};
  if (texture.sampler >= 0) {
    const tinygltf::Sampler& sampler =
        GltfDocument::item(document_->samplers, texture.sampler, "sampler");
    picture->wrap_u = wrap_of(sampler.wrapS);
    picture->wrap_v = wrap_of(sampler.wrapT);
    if (sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST) picture->filter = Filter::nearest;
  }
  return {factor, request_.scene.add_texture(*picture).texture};
}

std::optional<ImageTexture> GltfMaterials::image(int index, Transfer encoding,
                                                 ImageLibrary::Part part) {
  const std::tuple key{index, encoding, part};
  if (!images_.contains(key)) {
    const std::string_view bytes = document_.image_bytes(index);
    const std::string& uri = document_->images[static_cast<size_t>(index)].uri;
    const std::string name = uri.empty() ? fmt::format("image {}", index) : excerpt(uri, 400);
    if (bytes.empty()) {
      request_.scene.warn(
          fmt::format("{}: cannot find {}; leaving the texture out", request_.path.string(), name));
      return std::nullopt;
    }
    images_[key] = naming_file(
        name, [&] { return request_.images.add(decode_raster(bytes), encoding, part).texture; });
  }
  return images_[key];
}

}  // namespace raykiln
