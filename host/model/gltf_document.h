#pragma once

#include "host/model/gltf_values.h"
#include "host/model/model.h"

namespace raykiln::gltf {

/// A parsed glTF or GLB file, with its compression undone and checked access to its data.
/// Everything here throws `InputError`.
class Document {
 public:
  /// Notes in the scene the other files that it reads.
  Document(std::string_view bytes, const ModelRequest& request);

  const tinygltf::Model* operator->() const { return &model_; }

  /// An accessor's first `components` numbers for each of its elements, in a row.
  [[nodiscard]] std::vector<double> numbers(int index, size_t components) const;

  /// Still encoded; empty if its file is missing.
  [[nodiscard]] std::string_view image_bytes(int index) const;

 private:
  struct Strided {
    int view;
    size_t offset;
    int component_type;
    size_t stored_components;
    size_t count;
  };

  [[nodiscard]] std::vector<double> read(const Strided& data, size_t components,
                                         bool normalized) const;

  tinygltf::Model model_;
  size_t buffer_bytes_ = 0;
};

}  // namespace raykiln::gltf
