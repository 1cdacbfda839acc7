#include "host/model/gltf_document.h"

#include <cstring>
#include <limits>

#include "host/input/text.h"
#include "host/model/gltf_compression.h"
#include "host/model/gltf_extensions.h"
#include "host/model/gltf_outline.h"

namespace raykiln::gltf {
namespace {

/// Keeps an image as it is, to be decoded only if a material uses it. One inside a buffer is left
/// there, because its extent is as yet unchecked.
bool keep_image(tinygltf::Image* image, int /*index*/, std::string* /*error*/,
                std::string* /*warning*/, int /*width*/, int /*height*/, const unsigned char* bytes,
                int size, void* /*user*/) {
  if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
  return true;
}

struct GlbHeader {
  uint32_t magic, version, length, json_length, json_type;
};

GlbHeader header_of_glb(std::string_view bytes) {
  GlbHeader header{};
  if (bytes.size() >= sizeof header) std::memcpy(&header, bytes.data(), sizeof header);
  if (bytes.size() < std::max<size_t>(header.length, sizeof header + header.json_length))
    throw InputError("the file is cut short");
  return header;
}

std::string_view json_of_glb(std::string_view bytes) {
  return bytes.substr(sizeof(GlbHeader), header_of_glb(bytes).json_length);
}

std::string glb_with_json(std::string_view bytes, std::string json) {
  GlbHeader header = header_of_glb(bytes);
  const std::string_view rest = bytes.substr(sizeof header + header.json_length);
  json.resize((json.size() + 3) / 4 * 4, ' ');
  header.length += static_cast<uint32_t>(json.size()) - header.json_length;
  header.json_length = static_cast<uint32_t>(json.size());
  return std::string(reinterpret_cast<const char*>(&header), sizeof header)
      .append(json)
      .append(rest);
}

template <class T>
double load(const char* bytes, bool normalized) {
  T value{};
  std::memcpy(&value, bytes, sizeof value);
  const auto number = static_cast<double>(value);
  return normalized && std::is_integral_v<T>
             ? std::max(number / static_cast<double>(std::numeric_limits<T>::max()), -1.0)
             : number;
}

std::pair<size_t, double (*)(const char*, bool)> loader_for(int component_type) {
  switch (component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return {1, load<int8_t>};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return {1, load<uint8_t>};
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return {2, load<int16_t>};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return {2, load<uint16_t>};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return {4, load<uint32_t>};
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      return {4, load<float>};
    default:
      throw InputError("an accessor has the unknown component type {}", component_type);
  }
}

tinygltf::Model parse_document(std::string_view bytes, const ModelRequest& request) {
  const std::filesystem::path folder = request.path.parent_path();
  const bool binary = bytes.starts_with("glTF");
  std::string mended;
  {
    Json root = parse_json(binary ? json_of_glb(bytes) : bytes, "JSON");
    check_extensions(root, request);
    check_outline(root, folder);
    if (mend_outline(root))
      bytes = mended = binary ? glb_with_json(bytes, root.dump()) : root.dump();
  }
  if (bytes.size() > std::numeric_limits<uint32_t>::max())
    throw InputError("glTF files end at 4 GiB");

  tinygltf::Model model;
  tinygltf::TinyGLTF loader;
  loader.SetImageLoader(keep_image, nullptr);
  std::string error;
  std::string warning;
  const auto size = static_cast<unsigned>(bytes.size());
  bool loaded = false;
  try {
    loaded = binary
                 ? loader.LoadBinaryFromMemory(&model, &error, &warning,
                                               reinterpret_cast<const unsigned char*>(bytes.data()),
                                               size, folder)
                 : loader.LoadASCIIFromString(&model, &error, &warning, bytes.data(), size, folder);
  } catch (const std::logic_error& failure) {
    error = failure.what();
  }
  if (!loaded)
    throw InputError("not valid glTF: {}", excerpt(error.substr(0, error.find('\n')), 400));
  if (!model.asset.version.starts_with("2"))
    throw InputError("expected glTF 2, found '{}'", excerpt(model.asset.version));
  return model;
}

}  // namespace

Document::Document(std::string_view bytes, const ModelRequest& request)
    : model_(parse_document(bytes, request)) {
  const auto note = [&](const std::string& uri, const std::vector<unsigned char>& data) {
    if (!uri.empty() && !uri.starts_with("data:"))
      request.scene.note_file(request.path.parent_path() / uri, as_text(data));
  };
  for (const tinygltf::Buffer& buffer : model_.buffers) note(buffer.uri, buffer.data);
  for (const tinygltf::Image& image : model_.images) note(image.uri, image.image);
  expand_meshopt_views(model_);
  expand_draco_primitives(model_);
  for (const tinygltf::Buffer& buffer : model_.buffers) buffer_bytes_ += buffer.data.size();
}

std::string_view Document::image_bytes(int index) const {
  const tinygltf::Image& image = item(model_.images, index, "image");
  return image.bufferView < 0 ? as_text(image.image) : view_bytes(model_, image.bufferView);
}

std::vector<double> Document::read(const Strided& data, size_t components, bool normalized) const {
  const std::string_view bytes = view_bytes(model_, data.view);
  const auto [size, load_one] = loader_for(data.component_type);
  const size_t element = size * data.stored_components;
  const size_t stride =
      std::max(model_.bufferViews[static_cast<size_t>(data.view)].byteStride, element);
  if (data.count == 0) return {};
  if (data.offset > bytes.size() || element > bytes.size() - data.offset ||
      data.count - 1 > (bytes.size() - data.offset - element) / stride) {
    throw InputError("an accessor's {} elements reach outside buffer view {}", data.count,
                     data.view);
  }
  std::vector<double> values(data.count * components);
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] =
        load_one(&bytes[data.offset + i / components * stride + i % components * size], normalized);
  }
  return values;
}

std::vector<double> Document::numbers(int index, size_t components) const {
  const tinygltf::Accessor& accessor = item(model_.accessors, index, "accessor");
  const size_t stored = components_of(accessor);
  if (stored < components)
    throw InputError("accessor {} has fewer than {} components", index, components);
  // Zeros need no data, but they go with vertices that do.
  const size_t most_without_data = std::max<size_t>(buffer_bytes_, 1 << 16);
  if (accessor.bufferView < 0 && accessor.count > most_without_data)
    throw InputError("accessor {} has no data for its {} elements", index, accessor.count);
  std::vector<double> values = accessor.bufferView < 0
                                   ? std::vector<double>(accessor.count * components)
                                   : read({accessor.bufferView, accessor.byteOffset,
                                           accessor.componentType, stored, accessor.count},
                                          components, accessor.normalized);
  if (!accessor.sparse.isSparse) return values;

  const auto& sparse = accessor.sparse;
  const auto count = static_cast<size_t>(sparse.count);
  const auto places =
      read({sparse.indices.bufferView, static_cast<size_t>(sparse.indices.byteOffset),
            sparse.indices.componentType, 1, count},
           1, false);
  const auto changes =
      read({sparse.values.bufferView, static_cast<size_t>(sparse.values.byteOffset),
            accessor.componentType, stored, count},
           components, accessor.normalized);
  for (size_t i = 0; i < count; ++i) {
    if (!(places[i] >= 0 && places[i] < static_cast<double>(accessor.count)))
      throw InputError("accessor {} has a sparse index out of range", index);
    std::copy_n(&changes[i * components], components,
                &values[static_cast<size_t>(places[i]) * components]);
  }
  return values;
}

}  // namespace raykiln::gltf
