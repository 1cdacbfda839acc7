#include "host/model/gltf_textures.h"

#include "host/image/image_file.h"
#include "host/input/text.h"
#include "host/model/side_files.h"

namespace raykiln::gltf {
namespace {

Wrap wrap_of(int mode) {
  if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::clamp;
  return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::mirror : Wrap::repeat;
}

}  // namespace

TextureUse TextureUse::of(int texture, int set, const tinygltf::Value& transform) {
  const Affine flip_v{Affine::scale({1, -1, 1}).linear, {0, 1, 0}};  // glTF's v runs down.
  const double degrees = number_in(transform, "rotation", 0) * 180 / std::numbers::pi;
  return {texture,
          {integer_in(transform, "texCoord", set),
           flip_v.then(Affine::scale(triple_at(numbers_in(transform, "scale", 3, 1), 0)))
               .then(Affine::rotation({0, 0, -1}, degrees))
               .then({{}, triple_at(numbers_in(transform, "offset", 3, 0), 0)})
               .then(flip_v)}};
}

TextureUse TextureUse::in(const tinygltf::Value& object, const std::string& key) {
  const tinygltf::Value& info = member(object, key);
  return of(integer_in(info, "index"), integer_in(info, "texCoord", 0),
            member(member(info, "extensions"), "KHR_texture_transform"));
}

/// A codec's extension names an image of its own, and may leave a PNG or JPEG to fall back on.
int Textures::source_of(int texture) const {
  if (texture < 0) return -1;
  const tinygltf::Texture& entry = item(document_->textures, texture, "texture");
  int source = integer_in(extension(entry, "EXT_texture_webp"), "source", entry.source);
  for (const auto& [name, value] : entry.extensions) {
    if (source < 0) source = integer_in(value, "source");
  }
  return source;
}

std::optional<Raster> Textures::decode(int texture) const {
  const int source = source_of(texture);
  if (source < 0) return std::nullopt;
  const std::string_view bytes = document_.image_bytes(source);
  const std::string& uri = item(document_->images, source, "image").uri;
  const std::string name = uri.empty() ? fmt::format("image {}", source) : excerpt(uri, 400);
  if (!can_show_image(request_, name, bytes)) return std::nullopt;
  return naming_file(name, [&] { return decode_raster(bytes); });
}

std::optional<ImageTexture> Textures::load(int texture, Transfer encoding,
                                           ImageLibrary::Part part) {
  const std::tuple key{source_of(texture), encoding, part};
  if (!images_.contains(key)) {
    std::optional<Raster> raster = decode(texture);
    if (!raster) return std::nullopt;
    images_[key] = request_.images.add(std::move(*raster), encoding, part).texture;
  }
  return sampled_as(texture, images_[key]);
}

ImageTexture Textures::sampled_as(int texture, ImageTexture image) const {
  if (const int index = item(document_->textures, texture, "texture").sampler; index >= 0) {
    const tinygltf::Sampler& sampler = item(document_->samplers, index, "sampler");
    image.wrap_u = wrap_of(sampler.wrapS);
    image.wrap_v = wrap_of(sampler.wrapT);
    if (sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST) image.filter = Filter::nearest;
  }
  return image;
}

}  // namespace raykiln::gltf
