#include <numeric>

#include "host/model/gltf_materials.h"
#include "host/model/local_origin.h"
#include "host/scene/make_shapes.h"

namespace raykiln {
namespace {

Vec3d triple_at(const std::vector<double>& values, size_t index) {
  return {values[3 * index], values[3 * index + 1], values[3 * index + 2]};
}

/// A flat mesh may be scaled to nothing across itself, and is still there.
Vec3d thickened(Vec3d scale) {
  const auto nonzero = [&](double factor) { return factor != 0 ? factor : 1e-6 * length(scale); };
  return {nonzero(scale.x), nonzero(scale.y), nonzero(scale.z)};
}

Affine transform_of(const tinygltf::Node& node) {
  if (const auto& m = node.matrix; m.size() == 16)
    return {{{m[0], m[4], m[8]}, {m[1], m[5], m[9]}, {m[2], m[6], m[10]}}, triple_at(m, 4)};
  Affine transform =
      node.scale.size() == 3 ? Affine::scale(thickened(triple_at(node.scale, 0))) : Affine{};
  if (node.rotation.size() == 4 && length(triple_at(node.rotation, 0)) > 0) {
    const Vec3d axis = triple_at(node.rotation, 0);
    transform = transform.then(Affine::rotation(
        normalize(axis), std::atan2(length(axis), node.rotation[3]) * 360 / std::numbers::pi));
  }
  return node.translation.size() == 3 ? transform.then({{}, triple_at(node.translation, 0)})
                                      : transform;
}

/// Lights and cameras look down their node's -z.
Lamp lamp_of(const tinygltf::Light& light) {
  const Rgb intensity = bounded(light.intensity, 0, limits::radiance) * color_from(light.color, 1);
  if (light.type == "directional") return {DirectionalLight{intensity, {0, 0, -1}}, {}, intensity};
  PointLight point{intensity, {}};
  if (light.type == "spot") {
    point = PointLight::spot(intensity, {}, {0, 0, -1}, bounded(light.spot.innerConeAngle, 0, pi),
                             bounded(light.spot.outerConeAngle, 0, pi));
  }
  return {point, {}, intensity};
}

View view_of(const tinygltf::Camera& camera, const Affine& transform) {
  View view;
  view.from = transform({});
  view.at = transform({}) + normalize(transform.linear * Vec3d{0, 0, -1});
  view.up = transform.linear * Vec3d{0, 1, 0};
  if (camera.type == "orthographic") {
    view.projection = Projection::orthographic;
    view.view_height = bounded(2 * std::abs(camera.orthographic.ymag), limits::smallest_length,
                               limits::coordinate);
  } else {
    view.vfov = bounded(camera.perspective.yfov * 180 / std::numbers::pi, limits::narrowest_vfov,
                        limits::widest_vfov);
  }
  return view;
}

class GltfReader {
 public:
  GltfReader(std::string_view bytes, const ModelRequest& request)
      : document_(bytes, request.path.parent_path()),
        request_(request),
        materials_(document_, request) {}

  Model read() {
    // With a list, not by recursion, as skeletons run deep.
    std::vector<std::pair<int, Affine>> waiting;
    for (const int root : roots()) waiting.emplace_back(root, Affine{});
    std::vector<bool> seen(document_->nodes.size());
    for (size_t i = 0; i < waiting.size(); ++i) {
      const auto [index, parent] = waiting[i];
      const tinygltf::Node& node = GltfDocument::item(document_->nodes, index, "node");
      if (seen[static_cast<size_t>(index)])
        throw InputError("node {} has two parents, or is its own ancestor", index);
      seen[static_cast<size_t>(index)] = true;
      const Affine transform = transform_of(node).then(parent);
      // Exporters hide things by scaling them to nothing.
      if (transform.is_invertible()) add_contents(node, transform);
      for (const int child : node.children) waiting.emplace_back(child, transform);
    }
    if (std::ranges::all_of(model_.parts, [](const Geometry& part) { return part.size() == 0; }))
      throw InputError("the file has no triangles");
    document_.for_each_file([&](const std::string& uri, std::string_view bytes) {
      request_.scene.note_file(request_.path.parent_path() / uri, bytes);
    });
    return std::move(model_);
  }

 private:
  [[nodiscard]] std::vector<int> roots() const {
    if (!document_->scenes.empty())
      return GltfDocument::item(document_->scenes, std::max(document_->defaultScene, 0), "scene")
          .nodes;
    std::vector<int> nodes(document_->nodes.size());
    std::iota(nodes.begin(), nodes.end(), 0);
    for (const tinygltf::Node& node : document_->nodes) {
      for (const int child : node.children) {
        GltfDocument::item(nodes, child, "node");
        nodes[static_cast<size_t>(child)] = -1;
      }
    }
    std::erase(nodes, -1);
    return nodes;
  }

  void add_contents(const tinygltf::Node& node, const Affine& transform) {
    checked_position(transform.offset);
    if (node.mesh >= 0) model_.placements.push_back({part_for(node.mesh), transform});
    if (node.camera >= 0 && !model_.view)
      model_.view =
          view_of(GltfDocument::item(document_->cameras, node.camera, "camera"), transform);
    if (const auto& light =
            GltfDocument::extension(node.extensions, "KHR_lights_punctual", "light");
        light.IsInt()) {
      model_.lamps.push_back(transformed(
          lamp_of(GltfDocument::item(document_->lights, light.GetNumberAsInt(), "light")),
          transform));
    }
  }

  size_t part_for(int mesh) {
    const auto [entry, is_new] = parts_.try_emplace(mesh, model_.parts.size());
    if (is_new) {
      MeshBuilder builder(request_.scene);
      for (const auto& primitive : GltfDocument::item(document_->meshes, mesh, "mesh").primitives)
        add_primitive(primitive, builder);
      model_.parts.push_back(builder.take());
    }
    return entry->second;
  }

  [[nodiscard]] std::vector<MeshBuilder::Vertex> vertices_of(
      const tinygltf::Primitive& primitive) const {
    const std::vector<double> positions = document_.numbers(primitive.attributes.at("POSITION"), 3);
    std::vector<MeshBuilder::Vertex> vertices(positions.size() / 3);
    const auto for_attribute = [&](const std::string& name, size_t components, auto store) {
      if (!primitive.attributes.contains(name)) return;
      const std::vector<double> values =
          document_.numbers(primitive.attributes.at(name), components);
      if (values.size() != components * vertices.size())
        throw InputError("a mesh's {} and POSITION differ in count", name);
      for (size_t i = 0; i < vertices.size(); ++i) store(vertices[i].detail, values, i);
    };
    for (size_t i = 0; i < vertices.size(); ++i)
      vertices[i].position = checked_position(triple_at(positions, i)).as<float>();
    for_attribute("NORMAL", 3, [](auto& corner, const auto& values, size_t i) {
      corner.normal = MeshBuilder::to_normal(triple_at(values, i));
    });
    for_attribute("COLOR_0", 3, [](auto& corner, const auto& values, size_t i) {
      corner.color =
          PackedColor::of({bounded(values[3 * i], 0, 1), bounded(values[3 * i + 1], 0, 1),
                           bounded(values[3 * i + 2], 0, 1)});
    });
    const GltfMaterials::UvMapping mapping = materials_.uv_mapping_of(primitive.material);
    for_attribute(fmt::format("TEXCOORD_{}", mapping.set), 2,
                  [&](auto& corner, const auto& values, size_t i) {
                    const Vec3d uv = mapping.transform({values[2 * i], values[2 * i + 1], 0});
                    corner.uv = MeshBuilder::to_uv(uv.x, 1 - uv.y);  // glTF's v runs down.
                  });
    return vertices;
  }

  void add_primitive(const tinygltf::Primitive& primitive, MeshBuilder& builder) {
    const int mode = primitive.mode;
    if (mode < TINYGLTF_MODE_TRIANGLES || mode > TINYGLTF_MODE_TRIANGLE_FAN ||
        !primitive.attributes.contains("POSITION")) {
      request_.scene.warn(fmt::format("{}: leaving out points and lines", request_.path.string()));
      return;
    }
    const std::vector<MeshBuilder::Vertex> vertices = vertices_of(primitive);
    std::vector<double> indices(primitive.indices < 0 ? vertices.size() : 0);
    std::iota(indices.begin(), indices.end(), 0);
    if (primitive.indices >= 0) indices = document_.numbers(primitive.indices, 1);
    if (mode == TINYGLTF_MODE_TRIANGLES && indices.size() % 3 != 0)
      throw InputError("a list of triangles has {} corners", indices.size());
    const auto vertex = [&](size_t i) {
      if (!(indices[i] >= 0 && indices[i] < static_cast<double>(vertices.size()))) {
        throw InputError("a mesh uses vertex {}, but has {}", indices[i], vertices.size());
      }
      return vertices[static_cast<size_t>(indices[i])];
    };
    const Look& look =
        materials_.look_of(primitive.material, primitive.attributes.contains("COLOR_0"));
    const bool detailed = primitive.attributes.size() > 1;
    builder.reserve(indices.size() / 3, detailed);
    for (size_t i = 0; i + 2 < indices.size(); i += mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
      const size_t swap = mode == TINYGLTF_MODE_TRIANGLE_STRIP ? i % 2 : 0;
      builder.add_face(std::array{vertex(mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i),
                                  vertex(i + 1 + swap), vertex(i + 2 - swap)},
                       detailed, look);
    }
  }

  GltfDocument document_;
  const ModelRequest& request_;
  GltfMaterials materials_;
  Model model_;
  std::map<int, size_t> parts_;
};

}  // namespace

Model read_gltf(std::string_view bytes, const ModelRequest& request) {
  return GltfReader(bytes, request).read();
}

}  // namespace raykiln
