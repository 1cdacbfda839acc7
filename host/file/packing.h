#pragma once

#include <bit>
#include <cstring>
#include <string_view>
#include <type_traits>
#include <vector>

#include "host/input/error.h"

// Plain structs as the bytes of a checkpoint or of a message between ranks.

namespace raykiln {

static_assert(std::endian::native == std::endian::little);

template <class T>
  requires std::is_trivially_copyable_v<T>
std::string_view packed(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

template <class T>
  requires std::is_trivially_copyable_v<T>
std::string_view packed_array(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// Removes a value from the front of `bytes`.
template <class T>
  requires std::is_trivially_copyable_v<T>
T unpack(std::string_view& bytes) {
  if (bytes.size() < sizeof(T)) throw InputError("a record is too short");
  T value;
  std::memcpy(&value, bytes.data(), sizeof value);
  bytes.remove_prefix(sizeof value);
  return value;
}

}  // namespace raykiln
