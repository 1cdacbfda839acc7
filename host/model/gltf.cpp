#include "host/input/limits.h"
#include "host/model/gltf_mesh.h"
#include "host/model/gltf_nodes.h"
#include "host/model/local_origin.h"
#include "host/scene/make_shapes.h"

namespace raykiln {
namespace gltf {
namespace {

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

std::optional<double> aspect_of(const tinygltf::Camera& camera) {
  const double aspect = camera.type == "orthographic"
                            ? std::abs(camera.orthographic.xmag / camera.orthographic.ymag)
                            : camera.perspective.aspectRatio;
  return std::isnormal(aspect) && aspect > 0 ? std::optional(aspect) : std::nullopt;
}

class SceneReader {
 public:
  SceneReader(std::string_view bytes, const ModelRequest& request)
      : request_(request),
        document_(bytes, request),
        nodes_(document_),
        materials_(document_, request) {}

  Model read() {
    for (const int index : nodes_.shown()) {
      const tinygltf::Node& node = item(document_->nodes, index, "node");
      if (node.mesh >= 0) add_mesh(node, nodes_.copies_of(index));
      if (const Affine transform = nodes_.to_world(index); is_shown(transform))
        add_camera_and_light(node, transform);
    }
    if (std::ranges::all_of(model_.parts, [](const Geometry& part) { return part.size() == 0; }))
      throw InputError("the file has no triangles or points");
    materials_.finish();
    if (!document_->animations.empty())
      request_.warn("the file has animations; showing its default pose");
    return std::move(model_);
  }

 private:
  /// Exporters hide things by scaling them to nothing.
  static bool is_shown(const Affine& transform) {
    if (!transform.is_invertible()) return false;
    checked_position(transform.offset);
    return true;
  }

  void add_mesh(const tinygltf::Node& node, const std::vector<Affine>& copies) {
    for (const Affine& copy : copies) {
      if (!is_shown(copy)) continue;
      for (const Model::Placed& piece : pieces_of(node))
        model_.placements.push_back({piece.part, piece.transform.then(copy)});
      if (model_.placements.size() > limits::placements)
        throw InputError("it places more than the limit of {} meshes", limits::placements);
    }
  }

  /// Nodes that pose a mesh alike share its parts.
  const std::vector<Model::Placed>& pieces_of(const tinygltf::Node& node) {
    const tinygltf::Mesh& mesh = item(document_->meshes, node.mesh, "mesh");
    const std::vector<double>& weights = node.weights.empty() ? mesh.weights : node.weights;
    const auto [entry, is_new] = pieces_.try_emplace({node.mesh, node.skin, weights});
    if (!is_new) return entry->second;
    const Pose pose{weights, node.skin >= 0 ? nodes_.joints_of(node.skin) : std::vector<Affine>()};
    Model shapes = shapes_of(mesh, pose, document_, materials_, request_);
    for (const Model::Placed& piece : shapes.placements) {
      entry->second.push_back({model_.parts.size(), piece.transform});
      model_.parts.push_back(std::move(shapes.parts[piece.part]));
    }
    return entry->second;
  }

  void add_camera_and_light(const tinygltf::Node& node, const Affine& transform) {
    if (node.camera >= 0 && !model_.view) {
      const tinygltf::Camera& camera = item(document_->cameras, node.camera, "camera");
      model_.view = view_of(camera, transform);
      model_.aspect = aspect_of(camera);
    }
    if (const int index = integer_in(extension(node, "KHR_lights_punctual"), "light"); index >= 0) {
      const tinygltf::Light& light = item(document_->lights, index, "light");
      if (light.range > 0) request_.warn("lights shine on past their range");
      model_.lamps.push_back(transformed(lamp_of(light), transform));
    }
  }

  const ModelRequest& request_;
  Document document_;
  NodeTree nodes_;
  Materials materials_;
  Model model_;
  std::map<std::tuple<int, int, std::vector<double>>, std::vector<Model::Placed>> pieces_;
};

}  // namespace
}  // namespace gltf

Model read_gltf(std::string_view bytes, const ModelRequest& request) {
  return gltf::SceneReader(bytes, request).read();
}

}  // namespace raykiln
