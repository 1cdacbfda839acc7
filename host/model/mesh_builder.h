#pragma once

#include <optional>
#include <span>

#include "host/scene/scene.h"

namespace raykiln {

class TextureLayers;

/// A file's material, as faces take it.
struct Look {
  MaterialId material = MaterialId::none();
  std::optional<Mask> mask;
  TextureLayers* layers = nullptr;  ///< Of its images, where the file says how they lie.
  bool is_one_sided = false;
};

/// For faces that have no material: their vertices' colours, or else the default.
Look plain_look(SceneDescription& scene, bool vertex_colors);

/// Turns a file's faces into triangles. Those with no area are left out.
class MeshBuilder {
 public:
  struct Vertex {
    Vec3 position;
    TriangleDetail::Corner detail;
  };

  explicit MeshBuilder(SceneDescription& scene) : scene_(scene) {}

  void reserve(size_t triangles, bool detailed);

  /// Without `detailed`, only the positions count.
  void add_face(std::span<const Vertex> corners, bool detailed, const Look& look);

  /// `further_uvs` are for `TextureLayers::cover`.
  void add_triangle(const Vertex& a, const Vertex& b, const Vertex& c, bool detailed,
                    const Look& look, std::span<const Vec2> further_uvs = {});

  Geometry take() { return std::move(geometry_); }

  // A file's attributes as a corner holds them. Exporters write NaN where they know no better.
  static Vec3 to_normal(Vec3d normal);
  static Vec2 to_uv(double u, double v);

 private:
  SceneDescription& scene_;
  Geometry geometry_;
  std::vector<Vec3> outline_;
  std::vector<std::array<uint32_t, 3>> pieces_;
};

}  // namespace raykiln
