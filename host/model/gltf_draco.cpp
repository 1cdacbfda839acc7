#include <draco/compression/decode.h>

#include <cstring>

#include "host/input/text.h"
#include "host/model/gltf_compression.h"
#include "host/model/gltf_values.h"

namespace raykiln::gltf {
namespace {

int component_type_of(draco::DataType type) {
  switch (type) {
    case draco::DT_INT8:
      return TINYGLTF_COMPONENT_TYPE_BYTE;
    case draco::DT_UINT8:
      return TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;
    case draco::DT_INT16:
      return TINYGLTF_COMPONENT_TYPE_SHORT;
    case draco::DT_UINT16:
      return TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
    case draco::DT_INT32:
    case draco::DT_UINT32:
      return TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    case draco::DT_FLOAT32:
      return TINYGLTF_COMPONENT_TYPE_FLOAT;
    default:
      throw InputError("a Draco attribute has a type that glTF lacks");
  }
}

/// Gives the accessor these bytes as its own, and returns its index.
int add_accessor(tinygltf::Model& model, tinygltf::Accessor accessor,
                 std::vector<unsigned char> bytes, size_t stride) {
  accessor.bufferView = static_cast<int>(model.bufferViews.size());
  accessor.byteOffset = 0;
  accessor.count = bytes.size() / stride;
  tinygltf::BufferView& view = model.bufferViews.emplace_back();
  view.buffer = static_cast<int>(model.buffers.size());
  view.byteLength = bytes.size();
  view.byteStride = stride;
  model.buffers.emplace_back().data = std::move(bytes);
  model.accessors.push_back(std::move(accessor));
  return static_cast<int>(model.accessors.size() - 1);
}

int add_draco_attribute(tinygltf::Model& model, tinygltf::Accessor accessor,
                        const draco::PointAttribute& attribute, uint32_t points) {
  const auto stride = static_cast<size_t>(attribute.byte_stride());
  std::vector<unsigned char> bytes(points * stride);
  for (uint32_t i = 0; i < points; ++i)
    attribute.GetMappedValue(draco::PointIndex(i), &bytes[i * stride]);
  accessor.componentType = component_type_of(attribute.data_type());
  return add_accessor(model, std::move(accessor), std::move(bytes), stride);
}

int add_draco_faces(tinygltf::Model& model, const draco::Mesh& mesh) {
  std::vector<unsigned char> bytes(size_t{mesh.num_faces()} * 3 * sizeof(uint32_t));
  unsigned char* next = bytes.data();
  for (uint32_t i = 0; i < mesh.num_faces(); ++i) {
    for (const draco::PointIndex& corner : mesh.face(draco::FaceIndex(i))) {
      const uint32_t index = corner.value();
      std::memcpy(next, &index, sizeof index);
      next += sizeof index;
    }
  }
  tinygltf::Accessor accessor;
  accessor.type = TINYGLTF_TYPE_SCALAR;
  accessor.componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
  return add_accessor(model, std::move(accessor), std::move(bytes), sizeof(uint32_t));
}

void expand_draco(tinygltf::Model& model, tinygltf::Primitive& primitive,
                  const tinygltf::Value& how) {
  const std::string_view bytes = view_bytes(model, integer_in(how, "bufferView"));
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
  if (!decoded.ok())
    throw InputError("a Draco mesh is corrupt: {}", decoded.status().error_msg_string());
  const std::unique_ptr<draco::PointCloud> points = std::move(decoded).value();

  for (auto& [name, index] : primitive.attributes) {
    const int id = integer_in(member(how, "attributes"), name);
    if (id < 0) continue;
    const tinygltf::Accessor& accessor = item(model.accessors, index, "accessor");
    const draco::PointAttribute* attribute =
        points->GetAttributeByUniqueId(static_cast<uint32_t>(id));
    if (attribute == nullptr || attribute->num_components() < components_of(accessor))
      throw InputError("a Draco mesh lacks the {} that its accessor describes", excerpt(name));
    index = add_draco_attribute(model, accessor, *attribute, points->num_points());
  }
  primitive.indices = -1;
  if (const auto* mesh = dynamic_cast<const draco::Mesh*>(points.get())) {
    primitive.indices = add_draco_faces(model, *mesh);
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
  }
}

}  // namespace

void expand_draco_primitives(tinygltf::Model& model) {
  for (tinygltf::Mesh& mesh : model.meshes) {
    for (tinygltf::Primitive& primitive : mesh.primitives) {
      if (const auto& how = extension(primitive, "KHR_draco_mesh_compression"); how.IsObject())
        expand_draco(model, primitive, how);
    }
  }
}

}  // namespace raykiln::gltf
