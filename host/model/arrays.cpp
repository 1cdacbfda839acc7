#include "host/model/arrays.h"

#include <algorithm>

#include "host/input/require_each.h"
#include "host/model/mesh_builder.h"
#include "host/model/particle_builder.h"

namespace raykiln {
namespace {

/// Checks arrays and notes their digests. It refuses values that files are forgiven, such as NaN
/// normals, since a caller can mend them.
class ArrayChecker {
 public:
  explicit ArrayChecker(SceneDescription& scene) : scene_(scene) {}

  /// Returns how many triples there are.
  template <class Number>
  size_t triples(std::string_view name, std::span<const Number> values, Range range) {
    if (values.empty() || values.size() % 3 != 0) {
      throw InputError("{}: expected a positive multiple of 3 numbers, found {}", name,
                       values.size());
    }
    accept(name, values, range);
    return values.size() / 3;
  }

  /// For an array that is empty, or has `width` numbers for each of `count` positions. An empty one
  /// is noted too, so that the digests tell normals from colours.
  void attribute(std::string_view name, std::span<const float> values, size_t width, size_t count,
                 Range range) {
    if (!values.empty() && values.size() != width * count) {
      throw InputError("{}: expected {} numbers, {} for each position, found {}", name,
                       width * count, width, values.size());
    }
    accept(name, values, range);
  }

  void single(std::string_view name, float value, Range range) {
    range.require(name, value);
    note(name, std::span(&value, 1));
  }

 private:
  template <class Number>
  void accept(std::string_view name, std::span<const Number> values, Range range) {
    require_each(name, values, range);
    note(name, values);
  }

  template <class Number>
  void note(std::string_view name, std::span<Number> values) {
    scene_.note_memory(name, {reinterpret_cast<const char*>(values.data()), values.size_bytes()});
  }

  SceneDescription& scene_;
};

Vec3 triple(std::span<const float> values, size_t index) {
  return {values[3 * index], values[3 * index + 1], values[3 * index + 2]};
}

MeshBuilder::Vertex vertex_of(const Mesh& mesh, size_t index) {
  TriangleDetail::Corner corner;
  if (!mesh.normals.empty())
    corner.normal = MeshBuilder::to_normal(triple(mesh.normals, index).as<double>());
  if (!mesh.uvs.empty())
    corner.uv = MeshBuilder::to_uv(mesh.uvs[2 * index], mesh.uvs[2 * index + 1]);
  if (!mesh.colors.empty()) corner.color = PackedColor::of(triple(mesh.colors, index));
  return {triple(mesh.positions, index), corner};
}

}  // namespace

Geometry read_arrays(const Particles& particles, SceneDescription& scene) {
  const auto& [positions, radius, radii, colors, material, movable] = particles;
  if (radius && !radii.empty()) throw InputError("expected radius or radii, not both");
  ArrayChecker check(scene);
  const size_t count = check.triples("positions", positions, any_coordinate);
  if (radius) check.single("radius", *radius, any_length);
  check.attribute("radii", radii, 1, count, {0, limits::coordinate});
  check.attribute("colors", colors, 3, count, unit_range);

  // Moving floats to an origin of their own could only round them again.
  ParticleBuilder builder(scene, radius, count, LocalOrigin(Vec3d{}));
  for (size_t i = 0; i < count; ++i) {
    builder.add(triple(positions, i).as<double>(),
                radii.empty() ? std::nullopt : std::optional<double>(radii[i]),
                colors.empty() ? std::nullopt : std::optional(triple(colors, i)));
  }
  return std::move(builder.finish().parts.front());
}

Geometry read_arrays(const Mesh& mesh, SceneDescription& scene) {
  ArrayChecker check(scene);
  const size_t count = check.triples("positions", mesh.positions, any_coordinate);
  const size_t triangles =
      check.triples("indices", mesh.indices, {0, static_cast<double>(count - 1)});
  check.attribute("normals", mesh.normals, 3, count, any_coordinate);
  check.attribute("uvs", mesh.uvs, 2, count, any_coordinate);
  check.attribute("colors", mesh.colors, 3, count, unit_range);

  std::vector<MeshBuilder::Vertex> vertices(count);
  for (size_t i = 0; i < count; ++i) vertices[i] = vertex_of(mesh, i);
  const bool detailed = !mesh.normals.empty() || !mesh.uvs.empty() || !mesh.colors.empty();
  const Look look = plain_look(scene, !mesh.colors.empty());
  MeshBuilder builder(scene);
  builder.reserve(triangles, detailed);
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto corner = [&](size_t which) { return vertices[mesh.indices[i + which]]; };
    builder.add_face(std::array{corner(0), corner(1), corner(2)}, detailed, look);
  }
  Geometry geometry = builder.take();
  if (geometry.size() == 0) throw InputError("none of its triangles has any area");
  return geometry;
}

}  // namespace raykiln
