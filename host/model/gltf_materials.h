#pragma once

#include <deque>
#include <map>

#include "host/model/gltf_textures.h"
#include "host/model/mesh_builder.h"

namespace raykiln::gltf {

/// Turns a glTF file's materials into the scene's, as primitives ask for them. A negative index is
/// no material.
class Materials {
 public:
  Materials(const Document& document, const ModelRequest& request)
      : document_(document), request_(request), textures_(document, request) {}

  const Look& look_of(int material, bool vertex_colors);

  /// Points are matte, and take only their material's colour.
  [[nodiscard]] std::optional<Rgb> color_of_points(int material) const;

  /// After the last triangle.
  void finish();

 private:
  const Document& document_;
  const ModelRequest& request_;
  Textures textures_;
  std::map<std::pair<int, bool>, Look> looks_;
  std::deque<TextureLayers> layers_;
};

}  // namespace raykiln::gltf
