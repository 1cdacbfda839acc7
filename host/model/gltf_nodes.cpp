#include "host/model/gltf_nodes.h"

#include <span>

namespace raykiln::gltf {
namespace {

using Numbers = std::span<const double>;

/// A flat mesh may be scaled to nothing across itself, and is still there.
Vec3d thickened(Vec3d scale) {
  const auto nonzero = [&](double factor) { return factor != 0 ? factor : 1e-6 * length(scale); };
  return {nonzero(scale.x), nonzero(scale.y), nonzero(scale.z)};
}

Affine from_columns(Numbers m) {
  return {{{m[0], m[4], m[8]}, {m[1], m[5], m[9]}, {m[2], m[6], m[10]}}, {m[12], m[13], m[14]}};
}

/// Any of the three may be empty.
Affine composed(Numbers translation, Numbers rotation, Numbers scale) {
  const auto triple = [](Numbers values) { return Vec3d{values[0], values[1], values[2]}; };
  Affine transform = scale.size() == 3 ? Affine::scale(thickened(triple(scale))) : Affine{};
  if (rotation.size() == 4 && length(triple(rotation)) > 0) {
    const Vec3d axis = triple(rotation);
    transform = transform.then(Affine::rotation(
        normalize(axis), std::atan2(length(axis), rotation[3]) * 360 / std::numbers::pi));
  }
  return translation.size() == 3 ? transform.then({{}, triple(translation)}) : transform;
}

Affine transform_of(const tinygltf::Node& node) {
  return node.matrix.size() == 16 ? from_columns(node.matrix)
                                  : composed(node.translation, node.rotation, node.scale);
}

bool is_hidden(const tinygltf::Node& node) {
  const tinygltf::Value& visible = member(extension(node, "KHR_node_visibility"), "visible");
  return visible.IsBool() && !visible.Get<bool>();
}

std::vector<int> parentless_nodes(const std::vector<tinygltf::Node>& nodes) {
  std::vector<bool> has_parent(nodes.size());
  for (const tinygltf::Node& node : nodes) {
    for (const int child : node.children) {
      item(nodes, child, "node");
      has_parent[static_cast<size_t>(child)] = true;
    }
  }
  std::vector<int> roots;
  for (size_t i = 0; i < nodes.size(); ++i) {
    if (!has_parent[i]) roots.push_back(static_cast<int>(i));
  }
  return roots;
}

}  // namespace

NodeTree::NodeTree(const Document& document)
    : document_(document), to_world_(document->nodes.size()) {
  struct Visit {
    int node;
    Affine parent;
    bool is_visible;
  };
  // With a list, not by recursion, as skeletons run deep.
  const auto walk = [&](const std::vector<int>& roots, bool is_visible) {
    std::vector<Visit> visits;
    visits.reserve(to_world_.size());
    for (const int root : roots) visits.push_back({root, {}, is_visible});
    std::vector<bool> seen(to_world_.size());
    for (size_t i = 0; i < visits.size(); ++i) {
      const Visit visit = visits[i];
      const tinygltf::Node& node = item(document->nodes, visit.node, "node");
      const auto index = static_cast<size_t>(visit.node);
      if (seen[index]) throw InputError("node {} has two parents, or is its own ancestor", index);
      seen[index] = true;
      to_world_[index] = transform_of(node).then(visit.parent);
      const bool shows = visit.is_visible && !is_hidden(node);
      if (shows) shown_.push_back(visit.node);
      for (const int child : node.children) visits.push_back({child, to_world_[index], shows});
    }
  };
  // A skeleton may stand outside the scene.
  if (!document->skins.empty()) walk(parentless_nodes(document->nodes), false);
  walk(document->scenes.empty()
           ? parentless_nodes(document->nodes)
           : item(document->scenes, std::max(document->defaultScene, 0), "scene").nodes,
       true);
}

Affine NodeTree::to_world(int node) const { return item(to_world_, node, "node"); }

std::vector<Affine> NodeTree::copies_of(int node) const {
  const tinygltf::Node& source = item(document_->nodes, node, "node");
  // A skin's joints put its mesh in the world, wherever the node is.
  const Affine placement = source.skin >= 0 ? Affine{} : to_world(node);
  const tinygltf::Value& attributes =
      member(extension(source, "EXT_mesh_gpu_instancing"), "attributes");
  std::optional<size_t> count;
  const auto column = [&](const char* name, size_t width) {
    if (!attributes.Has(name)) return std::vector<double>();
    std::vector<double> values = document_.numbers(integer_in(attributes, name), width);
    if (count.value_or(values.size() / width) != values.size() / width)
      throw InputError("the instances of node {} differ in count", node);
    count = values.size() / width;
    return values;
  };
  const std::vector<double> translations = column("TRANSLATION", 3);
  const std::vector<double> rotations = column("ROTATION", 4);
  const std::vector<double> scales = column("SCALE", 3);

  std::vector<Affine> copies(count.value_or(1));
  for (size_t i = 0; i < copies.size(); ++i) {
    const auto row = [i](Numbers values, size_t width) {
      return values.empty() ? values : values.subspan(i * width, width);
    };
    copies[i] = composed(row(translations, 3), row(rotations, 4), row(scales, 3)).then(placement);
  }
  return copies;
}

std::vector<Affine> NodeTree::joints_of(int skin) const {
  const tinygltf::Skin& source = item(document_->skins, skin, "skin");
  std::vector<Affine> joints(source.joints.size());
  if (source.inverseBindMatrices >= 0) {
    const std::vector<double> matrices = document_.numbers(source.inverseBindMatrices, 16);
    if (matrices.size() < 16 * joints.size())
      throw InputError("skin {} has fewer inverse bind matrices than joints", skin);
    for (size_t i = 0; i < joints.size(); ++i)
      joints[i] = from_columns(Numbers(matrices).subspan(16 * i));
  }
  for (size_t i = 0; i < joints.size(); ++i) joints[i] = joints[i].then(to_world(source.joints[i]));
  return joints;
}

}  // namespace raykiln::gltf
