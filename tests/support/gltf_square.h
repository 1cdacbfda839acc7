#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>

namespace raykiln::test {

/// A glTF file in the making: a square from -1 to 1 in the plane y = 0, whose texture's top left is
/// at -x, -z.
class GltfSquare {
 public:
  GltfSquare() {
    append<float>({-1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0, 1});
    append<float>({0, 0, 0, 1, 1, 0, 1, 1});
  }

  nlohmann::json& operator[](const char* key) { return json_[key]; }

  /// Adds a buffer view, and returns its index.
  size_t add_view(std::string_view bytes) {
    json_["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}});
    buffer_ += bytes;
    buffer_.resize((buffer_.size() + 3) / 4 * 4);
    return json_["bufferViews"].size() - 1;
  }

  template <class T>
  size_t append(std::initializer_list<T> values) {
    return add_view({reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(T)});
  }

  /// Adds an accessor of floats or bytes with a view of its own, and returns its index.
  template <class T = float>
  size_t add_accessor(const std::string& type,
                      std::initializer_list<std::type_identity_t<T>> values) {
    const std::map<std::string, size_t> widths{
        {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    json_["accessors"].push_back({{"bufferView", append(values)},
                                  {"componentType", std::same_as<T, float> ? 5126 : 5121},
                                  {"count", values.size() / widths.at(type)},
                                  {"type", type}});
    return json_["accessors"].size() - 1;
  }

  /// Adds an image, and a texture of the same index.
  void add_texture(std::string_view encoded) {
    json_["textures"].push_back({{"source", json_["images"].size()}});
    json_["images"].push_back({{"bufferView", add_view(encoded)}, {"mimeType", "image/png"}});
  }

  nlohmann::json& primitive() { return json_["meshes"][0]["primitives"][0]; }

  void set_material(const nlohmann::json& material) {
    primitive()["material"] = 0;
    json_["materials"] = nlohmann::json::array({material});
  }

  [[nodiscard]] std::string glb() const {
    nlohmann::json json = json_;
    json["buffers"][0] = {{"byteLength", buffer_.size()}};
    std::string text = json.dump();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const auto word = [](size_t value) {
      return std::string(reinterpret_cast<const char*>(&value), 4);
    };
    return "glTF" + word(2) + word(28 + text.size() + buffer_.size()) + word(text.size()) + "JSON" +
           text + word(buffer_.size()) + std::string("BIN\0", 4) + buffer_;
  }

 private:
  nlohmann::json json_ =
      R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"mode": 5, "attributes": {"POSITION": 0, "TEXCOORD_0": 1}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                  {"bufferView": 1, "componentType": 5126, "count": 4, "type": "VEC2"}]})"_json;
  std::string buffer_;
};

}  // namespace raykiln::test
