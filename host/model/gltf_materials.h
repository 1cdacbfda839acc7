#pragma once

#include <map>

#include "host/model/gltf_document.h"
#include "host/model/mesh_builder.h"
#include "host/model/model.h"

namespace raykiln {

/// Turns a glTF file's materials into the scene's, as primitives ask for them.
class GltfMaterials {
 public:
  /// A mesh keeps one set of texture coordinates: the one that its material's first texture uses.
  struct UvMapping {
    int set = 0;
    Affine transform;
  };

  GltfMaterials(const GltfDocument& document, const ModelRequest& request)
      : document_(document), request_(request) {}

  /// A negative index is no material.
  const Look& look_of(int material, bool vertex_colors);
  [[nodiscard]] UvMapping uv_mapping_of(int index) const;

 private:
  Look convert(const tinygltf::Material& material, bool vertex_colors);
  Paint paint(Rgb factor, int index, Transfer encoding,
              ImageLibrary::Part part = ImageLibrary::Part::color);
  std::optional<ImageTexture> image(int index, Transfer encoding, ImageLibrary::Part part);

  const GltfDocument& document_;
  const ModelRequest& request_;
  std::map<std::pair<int, bool>, Look> looks_;
  std::map<std::tuple<int, Transfer, ImageLibrary::Part>, ImageTexture> images_;
};

/// The nearest value within the range.
inline float bounded(double value, double least, double most) {
  return static_cast<float>(value >= least ? std::min(value, most) : least);
}

/// The first three of a list, each from 0 to 1, or `fallback` if it is too short.
inline Rgb color_from(const std::vector<double>& values, float fallback) {
  return values.size() < 3
             ? Rgb::all(fallback)
             : Rgb{bounded(values[0], 0, 1), bounded(values[1], 0, 1), bounded(values[2], 0, 1)};
}

}  // namespace raykiln
