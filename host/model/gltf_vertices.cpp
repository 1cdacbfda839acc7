#include "host/model/gltf_vertices.h"

#include <numeric>

#include "host/model/local_origin.h"

namespace raykiln::gltf {
namespace {

/// A weighted mean of transforms.
class JointBlend {
 public:
  void add(const Affine& joint, double weight) {
    sum_ = {{sum_.linear.x + weight * joint.linear.x, sum_.linear.y + weight * joint.linear.y,
             sum_.linear.z + weight * joint.linear.z},
            sum_.offset + weight * joint.offset};
    weight_ += weight;
  }

  /// Quantised weights do not quite sum to 1.
  [[nodiscard]] Affine mean() const {
    return weight_ > 0 ? Affine{1 / weight_ * sum_.linear, sum_.offset / weight_} : Affine{};
  }

 private:
  Affine sum_ = Affine::scale({});
  double weight_ = 0;
};

void set_triple(std::vector<double>& values, size_t index, Vec3d value) {
  std::ranges::copy(std::array{value.x, value.y, value.z}, &values[3 * index]);
}

}  // namespace

PosedVertices::PosedVertices(const Document& document, const tinygltf::Primitive& primitive,
                             const Pose& pose)
    : document_(document),
      primitive_(primitive),
      pose_(pose),
      count_(item(document->accessors, primitive.attributes.at("POSITION"), "accessor").count) {}

std::vector<double> PosedVertices::per_vertex(int accessor, const std::string& name,
                                              size_t components) const {
  std::vector<double> values = document_.numbers(accessor, components);
  if (values.size() / components != count_)
    throw InputError("a mesh's {} and POSITION differ in count", name);
  return values;
}

std::vector<double> PosedVertices::attribute(const std::string& name, size_t components) const {
  if (!primitive_.attributes.contains(name)) return {};
  std::vector<double> values = per_vertex(primitive_.attributes.at(name), name, components);
  for (size_t i = 0; i < std::min(primitive_.targets.size(), pose_.morph_weights.size()); ++i) {
    const double weight = pose_.morph_weights[i];
    const auto target = primitive_.targets[i].find(name);
    if (weight == 0 || target == primitive_.targets[i].end()) continue;
    // A colour's target may leave alpha alone.
    const size_t changed = std::clamp<size_t>(
        components_of(item(document_->accessors, target->second, "accessor")), 1, components);
    const std::vector<double> changes = per_vertex(target->second, "morphed " + name, changed);
    for (size_t k = 0; k < changes.size(); ++k)
      values[k / changed * components + k % changed] += weight * changes[k];
  }
  return values;
}

void PosedVertices::apply_skin(std::vector<double>& positions, std::vector<double>& normals) const {
  std::vector<JointBlend> blends(count_);
  for (int set = 0; primitive_.attributes.contains(fmt::format("JOINTS_{}", set)); ++set) {
    const std::vector<double> joints = attribute(fmt::format("JOINTS_{}", set), 4);
    const std::vector<double> weights = attribute(fmt::format("WEIGHTS_{}", set), 4);
    for (size_t i = 0; i < weights.size(); ++i) {
      if (weights[i] == 0) continue;
      const auto joint = static_cast<int>(bounded(joints[i], -1, 1e9));
      blends[i / 4].add(item(pose_.joints, joint, "joint"), weights[i]);
    }
  }
  for (size_t i = 0; i < count_; ++i) {
    const Affine transform = blends[i].mean();
    set_triple(positions, i, transform(triple_at(positions, i)));
    if (!normals.empty()) set_triple(normals, i, transform.for_normals() * triple_at(normals, i));
  }
}

std::vector<MeshBuilder::Vertex> PosedVertices::vertices(int uv_set) const {
  std::vector<double> positions = attribute("POSITION", 3);
  std::vector<double> normals = attribute("NORMAL", 3);
  if (!pose_.joints.empty()) apply_skin(positions, normals);
  const std::vector<double> colors = attribute("COLOR_0", 3);
  const std::vector<Vec2> coordinates = uvs(uv_set);
  std::vector<MeshBuilder::Vertex> result(count_);
  for (size_t i = 0; i < count_; ++i) {
    auto& [position, detail] = result[i];
    position = checked_position(triple_at(positions, i)).as<float>();
    detail.uv = coordinates[i];
    if (!normals.empty()) detail.normal = MeshBuilder::to_normal(triple_at(normals, i));
    if (!colors.empty()) detail.color = PackedColor::of(bounded_color(triple_at(colors, i)));
  }
  return result;
}

std::vector<Vec2> PosedVertices::uvs(int set) const {
  const std::vector<double> values = attribute(fmt::format("TEXCOORD_{}", set), 2);
  std::vector<Vec2> result(count_);
  for (size_t i = 0; i < values.size() / 2; ++i)
    result[i] = MeshBuilder::to_uv(values[2 * i], 1 - values[2 * i + 1]);  // glTF's v runs down.
  return result;
}

std::vector<float> PosedVertices::alphas() const {
  const auto found = primitive_.attributes.find("COLOR_0");
  if (found == primitive_.attributes.end() ||
      components_of(item(document_->accessors, found->second, "accessor")) < 4)
    return {};
  const std::vector<double> colors = attribute("COLOR_0", 4);
  std::vector<float> result(count_);
  for (size_t i = 0; i < count_; ++i) result[i] = bounded(colors[4 * i + 3], 0, 1);
  return result;
}

std::vector<uint32_t> PosedVertices::indices() const {
  if (primitive_.indices < 0) {
    std::vector<uint32_t> all(count_);
    std::iota(all.begin(), all.end(), 0);
    return all;
  }
  const std::vector<double> values = document_.numbers(primitive_.indices, 1);
  std::vector<uint32_t> result(values.size());
  std::ranges::transform(values, result.begin(), [this](double index) {
    if (!(index >= 0 && index < static_cast<double>(count_)))
      throw InputError("a mesh uses vertex {}, but has {}", index, count_);
    return static_cast<uint32_t>(index);
  });
  return result;
}

}  // namespace raykiln::gltf
