#pragma once

#include "host/model/gltf_document.h"
#include "host/model/mesh_builder.h"

namespace raykiln::gltf {

/// How a node bends its mesh.
struct Pose {
  std::vector<double> morph_weights;
  std::vector<Affine> joints;  ///< Empty without a skin.
};

/// A primitive's attributes, morphed and then skinned. Throws `InputError`.
class PosedVertices {
 public:
  PosedVertices(const Document& document, const tinygltf::Primitive& primitive, const Pose& pose);

  /// With the texture coordinates of one set.
  [[nodiscard]] std::vector<MeshBuilder::Vertex> vertices(int uv_set) const;

  /// Zero if the primitive lacks the set.
  [[nodiscard]] std::vector<Vec2> uvs(int set) const;

  /// Empty unless its colours have alpha.
  [[nodiscard]] std::vector<float> alphas() const;

  /// Whether the skin turns it inside out, so that its triangles must be wound the other way.
  [[nodiscard]] bool is_mirrored() const {
    return !pose_.joints.empty() && pose_.joints.front().linear.determinant() < 0;
  }

  /// The vertices that its indices name, or else all in order.
  [[nodiscard]] std::vector<uint32_t> indices() const;

 private:
  /// Empty if the primitive lacks it.
  [[nodiscard]] std::vector<double> attribute(const std::string& name, size_t components) const;
  [[nodiscard]] std::vector<double> per_vertex(int accessor, const std::string& name,
                                               size_t components) const;
  void apply_skin(std::vector<double>& positions, std::vector<double>& normals) const;

  const Document& document_;
  const tinygltf::Primitive& primitive_;
  const Pose& pose_;
  size_t count_;
};

}  // namespace raykiln::gltf
