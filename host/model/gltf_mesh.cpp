#include "host/model/gltf_mesh.h"

#include "host/model/particle_builder.h"

namespace raykiln::gltf {
namespace {

using CornerIndices = std::array<uint32_t, 3>;

template <class Visit>
void for_each_triangle(int mode, const std::vector<uint32_t>& indices, Visit visit) {
  const bool is_list = mode == TINYGLTF_MODE_TRIANGLES;
  if (is_list && indices.size() % 3 != 0)
    throw InputError("a list of triangles has {} corners", indices.size());
  for (size_t i = 0; i + 2 < indices.size(); i += is_list ? 3 : 1) {
    const size_t swap = mode == TINYGLTF_MODE_TRIANGLE_STRIP ? i % 2 : 0;
    visit(CornerIndices{indices[mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i], indices[i + 1 + swap],
                        indices[i + 2 - swap]});
  }
}

void add_triangles(const tinygltf::Primitive& primitive, const PosedVertices& posed,
                   const Look& whole_look, MeshBuilder& builder, const ModelRequest& request) {
  const std::span<const int> sets =
      whole_look.layers != nullptr ? whole_look.layers->sets() : std::span<const int>();
  const std::vector<MeshBuilder::Vertex> vertices = posed.vertices(sets.empty() ? 0 : sets[0]);
  std::vector<std::vector<Vec2>> further_sets;
  for (size_t i = 1; i < sets.size(); ++i) further_sets.push_back(posed.uvs(sets[i]));
  const std::vector<float> alphas = whole_look.mask ? posed.alphas() : std::vector<float>();
  const std::vector<uint32_t> indices = posed.indices();
  const bool detailed = primitive.attributes.size() > 1;
  const bool is_mirrored = posed.is_mirrored();
  builder.reserve(indices.size() / 3, detailed);

  Look look = whole_look;
  std::vector<Vec2> further_uvs;
  bool alpha_varies = false;
  for_each_triangle(primitive.mode, indices, [&](CornerIndices corners) {
    if (is_mirrored) std::swap(corners[1], corners[2]);
    const auto [a, b, c] = corners;
    further_uvs.clear();
    for (const std::vector<Vec2>& uvs : further_sets)
      further_uvs.insert(further_uvs.end(), {uvs[a], uvs[b], uvs[c]});
    if (look.mask && !alphas.empty()) {
      look.mask->opacity.color =
          (alphas[a] + alphas[b] + alphas[c]) / 3 * whole_look.mask->opacity.color;
      alpha_varies = alpha_varies || alphas[a] != alphas[b] || alphas[a] != alphas[c];
    }
    builder.add_triangle(vertices[a], vertices[b], vertices[c], detailed, look, further_uvs);
  });
  if (alpha_varies) request.warn("each triangle takes the mean of its corners' alpha");
}

void add_points(const tinygltf::Primitive& primitive, const PosedVertices& posed,
                std::optional<Rgb> tint, ParticleBuilder& particles) {
  if (primitive.attributes.contains("COLOR_0")) tint = tint.value_or(Rgb::all(1));
  const std::vector<MeshBuilder::Vertex> vertices = posed.vertices(0);
  for (const uint32_t index : posed.indices()) {
    const auto& [position, detail] = vertices[index];
    particles.add(position.as<double>(), std::nullopt,
                  tint ? std::optional(*tint * detail.color.unpack()) : std::nullopt);
  }
}

}  // namespace

Model shapes_of(const tinygltf::Mesh& mesh, const Pose& pose, const Document& document,
                Materials& materials, const ModelRequest& request) {
  MeshBuilder triangles(request.scene);
  std::optional<ParticleBuilder> points;
  for (const tinygltf::Primitive& primitive : mesh.primitives) {
    if (!primitive.attributes.contains("POSITION")) continue;
    const PosedVertices posed(document, primitive, pose);
    if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN)
      throw InputError("a primitive has the unknown mode {}", primitive.mode);
    if (primitive.mode >= TINYGLTF_MODE_TRIANGLES) {
      add_triangles(primitive, posed,
                    materials.look_of(primitive.material, primitive.attributes.contains("COLOR_0")),
                    triangles, request);
    } else if (primitive.mode == TINYGLTF_MODE_POINTS) {
      if (!points) points.emplace(request.scene, request.radius, 0);
      add_points(primitive, posed, materials.color_of_points(primitive.material), *points);
    } else {
      request.warn("leaving out lines");
    }
  }
  Model model = Model::of(triangles.take(), {});
  if (points) {
    Model spheres = points->finish();
    model.placements.push_back({model.parts.size(), {{}, spheres.origin}});
    model.parts.push_back(std::move(spheres.parts.front()));
  }
  return model;
}

}  // namespace raykiln::gltf
