#include "host/model/mesh_builder.h"

#include <algorithm>

#include "host/model/texture_layers.h"
#include "host/model/triangulate.h"

namespace raykiln {

Look plain_look(SceneDescription& scene, bool vertex_colors) {
  if (!vertex_colors) return {scene.default_material(), {}};
  return {scene.add_material(Lambertian{scene.add_texture(VertexColorTexture{{Rgb::all(1)}})}), {}};
}

void MeshBuilder::reserve(size_t triangles, bool detailed) {
  // Growing by less than double, mesh after mesh, would take quadratic time.
  const size_t so_far = geometry_.shapes.of<Triangle>().size();
  if (triangles > so_far) geometry_.reserve<Triangle>(so_far + triangles);
  if (detailed && triangles > scene_.details.size())
    scene_.details.reserve(scene_.details.size() + triangles);
}

void MeshBuilder::add_face(std::span<const Vertex> corners, bool detailed, const Look& look) {
  if (corners.size() == 3) add_triangle(corners[0], corners[1], corners[2], detailed, look);
  if (corners.size() <= 3) return;
  outline_.resize(corners.size());
  std::ranges::transform(corners, outline_.begin(), &Vertex::position);
  triangulate(outline_, pieces_);
  for (const auto& [a, b, c] : pieces_)
    add_triangle(corners[a], corners[b], corners[c], detailed, look);
}

void MeshBuilder::add_triangle(const Vertex& a, const Vertex& b, const Vertex& c, bool detailed,
                               const Look& look, std::span<const Vec2> further_uvs) {
  Triangle triangle{a.position, b.position, c.position};
  if (max_component(abs(triangle.area_vector())) < 1e-36F) return;
  if (detailed || look.is_one_sided) {
    triangle.detail = static_cast<uint32_t>(scene_.details.size());
    scene_.details.push_back({{a.detail, b.detail, c.detail}, look.is_one_sided});
    if (look.layers != nullptr) look.layers->cover(triangle.detail, further_uvs);
  }
  if (look.mask) {
    geometry_.add(Cutout{triangle, *look.mask}, look.material);
  } else {
    geometry_.add(triangle, look.material);
  }
}

Vec3 MeshBuilder::to_normal(Vec3d normal) {
  return std::isnormal(length(normal)) ? normalize(normal).as<float>() : Vec3{};
}

Vec2 MeshBuilder::to_uv(double u, double v) {
  return std::abs(u) + std::abs(v) < 1e9 ? Vec2{static_cast<float>(u), static_cast<float>(v)}
                                         : Vec2{};
}

}  // namespace raykiln
