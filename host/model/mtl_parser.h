#pragma once

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "host/scene/affine.h"

namespace raykiln {

/// An image that an MTL statement names, with its options.
struct MtlMap {
  std::filesystem::path path;
  Affine transform;
  bool is_clamped = false;
  double bump_strength = 1;
};

/// One material of an MTL file. Its keys are in lower case.
struct MtlDefinition {
  std::map<std::string, Vec3d, std::less<>> numbers;
  std::map<std::string, MtlMap, std::less<>> maps;
  std::set<std::string> unread;  ///< Statements and options that were passed over.
  bool is_blenders = false;      ///< Blender gives `Ka`, `Ns` and `illum` meanings of its own.

  [[nodiscard]] float number(std::string_view key, double fallback, double least,
                             double most) const {
    const auto found = numbers.find(key);
    return static_cast<float>(
        std::clamp(found == numbers.end() ? fallback : found->second.x, least, most));
  }

  [[nodiscard]] Rgb color(std::string_view key, double fallback, double most = 1) const {
    const auto found = numbers.find(key);
    const Vec3d value = found == numbers.end() ? Vec3d::all(fallback) : found->second;
    return Vec3d{std::clamp(value.x, 0.0, most), std::clamp(value.y, 0.0, most),
                 std::clamp(value.z, 0.0, most)}
        .as<float>();
  }

  [[nodiscard]] bool is_physical() const {
    return numbers.contains("pr") || numbers.contains("pm") || maps.contains("map_pr") ||
           maps.contains("map_pm");
  }

  [[nodiscard]] int illumination_model() const {
    return static_cast<int>(number("illum", 2, 0, 10));
  }
};

using MtlDefinitions = std::map<std::string, MtlDefinition>;

/// The exporter's conventions are decided once for the file, and `Tr` comes out as `d`. Throws
/// `InputError`.
MtlDefinitions parse_mtl(std::string_view bytes, const std::filesystem::path& folder);

}  // namespace raykiln
