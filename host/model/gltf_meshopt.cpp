#include <meshoptimizer.h>

#include "host/input/text.h"
#include "host/model/gltf_compression.h"
#include "host/model/gltf_values.h"

namespace raykiln::gltf {
namespace {

/// The library asserts on the sizes that the extension forbids, so each is checked first.
std::vector<unsigned char> decode_meshopt(std::string_view bytes, const tinygltf::Value& how) {
  const auto count = static_cast<size_t>(std::max(integer_in(how, "count"), 0));
  const auto stride = static_cast<size_t>(std::max(integer_in(how, "byteStride"), 0));
  const std::string mode = text_in(how, "mode");
  const std::string filter = text_in(how, "filter");
  const bool is_index = stride == 2 || stride == 4;
  const bool is_vertex = stride > 0 && stride <= 256 && stride % 4 == 0;

  decltype(&meshopt_decodeVertexBuffer) decode = nullptr;
  if (mode == "ATTRIBUTES" && is_vertex) decode = meshopt_decodeVertexBuffer;
  if (mode == "TRIANGLES" && is_index && count % 3 == 0) decode = meshopt_decodeIndexBuffer;
  if (mode == "INDICES" && is_index) decode = meshopt_decodeIndexSequence;
  constexpr size_t best_ratio = 4096;
  if (decode == nullptr || count * stride > best_ratio * bytes.size()) {
    throw InputError("{} bytes in mode '{}' cannot hold {} elements of {} bytes", bytes.size(),
                     excerpt(mode), count, stride);
  }
  std::vector<unsigned char> data(count * stride);
  if (decode(data.data(), count, stride, reinterpret_cast<const unsigned char*>(bytes.data()),
             bytes.size()) != 0)
    throw InputError("its data are corrupt, or too new for this build's meshoptimizer");

  if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterOct(data.data(), count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(data.data(), count, stride);
  } else if (filter == "EXPONENTIAL" && is_vertex) {
    meshopt_decodeFilterExp(data.data(), count, stride);
  } else if (!filter.empty() && filter != "NONE") {
    throw InputError("raykiln has no filter '{}' for elements of {} bytes", excerpt(filter),
                     stride);
  }
  return data;
}

}  // namespace

void expand_meshopt_views(tinygltf::Model& model) {
  for (size_t i = 0; i < model.bufferViews.size(); ++i) {
    tinygltf::BufferView& view = model.bufferViews[i];
    for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
      const tinygltf::Value& how = extension(view, name);
      if (!how.IsObject()) continue;
      view.buffer = integer_in(how, "buffer");
      view.byteOffset = static_cast<uint32_t>(integer_in(how, "byteOffset", 0));
      view.byteLength = static_cast<uint32_t>(integer_in(how, "byteLength", 0));
      const std::string_view bytes = view_bytes(model, static_cast<int>(i));
      tinygltf::Buffer plain;
      plain.data = naming_file(fmt::format("meshopt buffer view {}", i),
                               [&] { return decode_meshopt(bytes, how); });
      view.buffer = static_cast<int>(model.buffers.size());
      view.byteOffset = 0;
      view.byteLength = plain.data.size();
      model.buffers.push_back(std::move(plain));
    }
  }
}

}  // namespace raykiln::gltf
