#pragma once

#include <map>

#include "host/model/gltf_document.h"
#include "host/model/texture_layers.h"

namespace raykiln::gltf {

/// A material's use of a texture.
struct TextureUse {
  int texture = -1;
  UvMapping mapping;

  /// From one of tinygltf's three kinds of texture info.
  template <class Info>
  static TextureUse of(const Info& info) {
    return of(info.index, info.texCoord, extension(info, "KHR_texture_transform"));
  }

  /// From a texture info inside an extension, which tinygltf leaves unparsed.
  static TextureUse in(const tinygltf::Value& object, const std::string& key);

 private:
  static TextureUse of(int texture, int set, const tinygltf::Value& transform);
};

/// Decodes a file's images as materials ask for them. Where one cannot be shown, there is a warning
/// and no result. Throws `InputError` if one is corrupt.
class Textures {
 public:
  Textures(const Document& document, const ModelRequest& request)
      : document_(document), request_(request) {}

  /// In the scene, where each image is packed once.
  std::optional<ImageTexture> load(int texture, Transfer encoding, ImageLibrary::Part part);

  [[nodiscard]] std::optional<Raster> decode(int texture) const;

  /// The image with the texture's wrapping and filter.
  [[nodiscard]] ImageTexture sampled_as(int texture, ImageTexture image) const;

 private:
  [[nodiscard]] int source_of(int texture) const;

  const Document& document_;
  const ModelRequest& request_;
  std::map<std::tuple<int, Transfer, ImageLibrary::Part>, ImageTexture> images_;
};

}  // namespace raykiln::gltf
