#pragma once

#include <tiny_gltf.h>

#include <filesystem>
#include <functional>
#include <string_view>
#include <vector>

#include "host/error.h"

namespace raykiln {

/// A parsed glTF or GLB file, with checked access to its data: tinygltf trusts the file's indices
/// and offsets. Everything here throws `InputError`.
class GltfDocument {
 public:
  GltfDocument(std::string_view bytes, const std::filesystem::path& folder);

  const tinygltf::Model* operator->() const { return &model_; }

  /// An accessor's first `components` numbers for each of its elements, in a row.
  [[nodiscard]] std::vector<double> numbers(int index, size_t components) const;

  /// Still encoded; empty if its file is missing.
  [[nodiscard]] std::string_view image_bytes(int index) const;

  /// Visits the address and the bytes of each buffer and image that has a file of its own.
  void for_each_file(const std::function<void(const std::string&, std::string_view)>& visit) const;

  template <class T>
  static const T& item(const std::vector<T>& items, int index, std::string_view what) {
    if (index < 0 || static_cast<size_t>(index) >= items.size()) {
      throw InputError("it uses {} {}, but has {}", what, index, items.size());
    }
    return items[static_cast<size_t>(index)];
  }

  /// A value in one of an object's extensions, or null.
  static const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions,
                                          std::string_view name, std::string_view key);

 private:
  struct Strided {
    int view;
    size_t offset;
    int component_type;
    size_t stored_components;
    size_t count;
  };

  [[nodiscard]] std::string_view view_bytes(int index) const;
  [[nodiscard]] std::vector<double> read(const Strided& data, size_t components,
                                         bool normalized) const;

  tinygltf::Model model_;
};

}  // namespace raykiln
