#pragma once

#include <tiny_gltf.h>

#include <string_view>
#include <vector>

#include "host/input/error.h"
#include "physics/math/vector.h"

// Checked access to a parsed glTF file: tinygltf trusts its indices, offsets and types.

namespace raykiln::gltf {

template <class T>
const T& item(const std::vector<T>& items, int index, std::string_view what) {
  if (index < 0 || static_cast<size_t>(index) >= items.size())
    throw InputError("it uses {} {}, but has {}", what, index, items.size());
  return items[static_cast<size_t>(index)];
}

inline const tinygltf::Value null_value;

/// Null if there is none.
inline const tinygltf::Value& member(const tinygltf::Value& object, const std::string& key) {
  return object.Has(key) ? object.Get(key) : null_value;
}

/// An extension of a node, a material or the like; null if it has none.
template <class Object>
const tinygltf::Value& extension(const Object& object, const std::string& name) {
  const auto found = object.extensions.find(name);
  return found == object.extensions.end() ? null_value : found->second;
}

inline double number_in(const tinygltf::Value& object, const std::string& key, double fallback) {
  const tinygltf::Value& value = member(object, key);
  return value.IsNumber() ? value.GetNumberAsDouble() : fallback;
}

inline int integer_in(const tinygltf::Value& object, const std::string& key, int fallback = -1) {
  const tinygltf::Value& value = member(object, key);
  return value.IsInt() ? value.GetNumberAsInt() : fallback;
}

inline std::string text_in(const tinygltf::Value& object, const std::string& key) {
  const tinygltf::Value& value = member(object, key);
  return value.IsString() ? value.Get<std::string>() : "";
}

/// A list of `count` numbers, with `fallback` for those that are absent.
inline std::vector<double> numbers_in(const tinygltf::Value& object, const std::string& key,
                                      size_t count, double fallback) {
  const tinygltf::Value& list = member(object, key);
  std::vector<double> values(count, fallback);
  for (size_t i = 0; i < std::min(count, list.ArrayLen()); ++i) {
    if (const auto& value = list.Get(static_cast<int>(i)); value.IsNumber())
      values[i] = value.GetNumberAsDouble();
  }
  return values;
}

inline Vec3d triple_at(const std::vector<double>& values, size_t index) {
  return {values[3 * index], values[3 * index + 1], values[3 * index + 2]};
}

/// The nearest value within the range.
inline float bounded(double value, double least, double most) {
  return static_cast<float>(value >= least ? std::min(value, most) : least);
}

inline Rgb bounded_color(Vec3d value) {
  return {bounded(value.x, 0, 1), bounded(value.y, 0, 1), bounded(value.z, 0, 1)};
}

/// The first three of a list, each from 0 to 1, or `fallback` if it is too short.
inline Rgb color_from(const std::vector<double>& values, float fallback) {
  return values.size() < 3 ? Rgb::all(fallback) : bounded_color(triple_at(values, 0));
}

inline std::string_view as_text(const std::vector<unsigned char>& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline std::string_view view_bytes(const tinygltf::Model& model, int index) {
  const tinygltf::BufferView& view = item(model.bufferViews, index, "buffer view");
  const std::string_view buffer = as_text(item(model.buffers, view.buffer, "buffer").data);
  if (view.byteOffset > buffer.size() || view.byteLength > buffer.size() - view.byteOffset)
    throw InputError("buffer view {} reaches outside its buffer", index);
  return buffer.substr(view.byteOffset, view.byteLength);
}

inline size_t components_of(const tinygltf::Accessor& accessor) {
  return static_cast<size_t>(
      std::max(tinygltf::GetNumComponentsInType(static_cast<uint32_t>(accessor.type)), 0));
}

}  // namespace raykiln::gltf
