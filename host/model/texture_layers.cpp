#include "host/model/texture_layers.h"

#include "host/model/atlas.h"
#include "host/model/mesh_builder.h"

namespace raykiln {
namespace {

Vec2 moved_uv(Vec2 uv, const Affine& transform) {
  const Vec3d moved = transform({uv.x, uv.y, 0});
  return MeshBuilder::to_uv(moved.x, moved.y);
}

}  // namespace

uint32_t TextureLayers::add(const ImageTexture& image, const UvMapping& mapping, Use use) {
  if (std::ranges::count(sets_, mapping.set) == 0) sets_.push_back(mapping.set);
  // Metal and roughness often share an image, which need be redrawn only once.
  auto layer = std::ranges::find_if(layers_, [&](const Layer& other) {
    return other.mapping == mapping &&
           std::tie(other.image.first_word, other.image.filter, other.image.wrap_u,
                    other.image.wrap_v) ==
               std::tie(image.first_word, image.filter, image.wrap_u, image.wrap_v);
  });
  if (layer == layers_.end())
    layer = layers_.insert(layer, {request_.scene.add_texture(image).texture, image, mapping});
  if (use == Use::normals) leading_layer_ = static_cast<size_t>(layer - layers_.begin());
  agree_ = agree_ && mapping == layers_.front().mapping;
  return layer->texture;
}

void TextureLayers::cover(uint32_t detail, std::span<const Vec2> further_uvs) {
  auto& corners = request_.scene.details[detail].corners;
  if (!agree_) {
    details_.push_back(detail);
    for (const TriangleDetail::Corner& corner : corners) uvs_.push_back(corner.uv);
    uvs_.insert(uvs_.end(), further_uvs.begin(), further_uvs.end());
  } else if (!layers_.empty()) {
    for (TriangleDetail::Corner& corner : corners)
      corner.uv = moved_uv(corner.uv, layers_.front().mapping.transform);
  }
}

std::array<Vec2, 3> TextureLayers::corners_in(const Layer& layer, size_t triangle) const {
  const auto set = static_cast<size_t>(std::ranges::find(sets_, layer.mapping.set) - sets_.begin());
  const Vec2* const uvs = &uvs_[3 * (triangle * sets_.size() + set)];
  const Affine& transform = layer.mapping.transform;
  return {moved_uv(uvs[0], transform), moved_uv(uvs[1], transform), moved_uv(uvs[2], transform)};
}

void TextureLayers::finish() {
  if (details_.empty()) return;
  SceneDescription& scene = request_.scene;
  std::vector<Atlas::Source> sources;
  sources.reserve(layers_.size());
  for (const Layer& layer : layers_) {
    sources.push_back(
        {layer.image, [this, &layer](size_t triangle) { return corners_in(layer, triangle); }});
  }
  // A normal map's directions follow its coordinates, so it leads.
  const Atlas atlas(details_.size(), sources, sources[leading_layer_]);
  if (atlas.loses_detail())
    request_.warn("a material's images repeat at such different rates that they lose detail");
  for (size_t i = 0; i < layers_.size(); ++i) {
    scene.textures[layers_[i].texture] =
        request_.images
            .add(atlas.draw(sources[i], scene.image_words.data()), Raster::drawn_encoding)
            .texture;
  }
  for (size_t i = 0; i < details_.size(); ++i) {
    const std::array<Vec2, 3> uvs = atlas.corners_of(i);
    for (size_t k = 0; k < uvs.size(); ++k) scene.details[details_[i]].corners[k].uv = uvs[k];
  }
}

}  // namespace raykiln
