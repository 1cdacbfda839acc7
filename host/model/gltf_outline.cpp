#include "host/model/gltf_outline.h"

#include <tiny_gltf.h>

#include <array>

#include "host/input/error.h"
#include "host/input/text.h"

namespace raykiln::gltf {
namespace {

/// A key anywhere in a section, that holds an index or offset, or else a list of so many numbers.
struct Rule {
  std::string_view section, key;
  size_t numbers = 0;
};

constexpr std::array<Rule, 19> rules{{
    {"accessors", "bufferView"},
    {"accessors", "byteOffset"},
    {"bufferViews", "byteOffset"},
    {"bufferViews", "byteStride"},
    {"materials", "baseColorFactor", 4},
    {"materials", "emissiveFactor", 3},
    {"materials", "index"},
    {"meshes", "indices"},
    {"meshes", "material"},
    {"meshes", "mode"},
    {"nodes", "camera"},
    {"nodes", "matrix", 16},
    {"nodes", "mesh"},
    {"nodes", "rotation", 4},
    {"nodes", "scale", 3},
    {"nodes", "skin"},
    {"nodes", "translation", 3},
    {"textures", "sampler"},
    {"textures", "source"},
}};

void check(const Rule& rule, const Json& within, const Json& root) {
  if (!within.is_structured()) return;
  for (const auto& item : within.items()) {
    const Json& value = item.value();
    if (item.key() != rule.key) {
      if (item.key() != "extras" && item.key() != "extensions") check(rule, value, root);
    } else if (rule.numbers == 0
                   ? !value.is_number_unsigned() || value > std::numeric_limits<int>::max()
                   : !value.is_array() || value.size() != rule.numbers ||
                         !std::ranges::all_of(value.get_ref<const Json::array_t&>(),
                                              &Json::is_number)) {
      throw InputError(
          "{}: expected {}, found {}", path_within(root, value),
          rule.numbers == 0 ? "a whole number" : fmt::format("{} numbers", rule.numbers),
          excerpt(value.dump()));
    }
  }
}

bool names_a_file(const Json& entry) {
  return entry.contains("uri") && entry["uri"].is_string() &&
         !entry["uri"].get_ref<const std::string&>().starts_with("data:");
}

constexpr std::string_view plain_data_uri = "data:application/octet-stream;base64,";

/// tinygltf reads a plus in a file's name as a space, and knows only a few types of data URI.
bool mend_uri(Json& entry) {
  if (!entry.contains("uri") || !entry["uri"].is_string()) return false;
  auto& uri = entry["uri"].get_ref<std::string&>();
  if (names_a_file(entry)) {
    const bool has_plus = uri.find('+') != std::string::npos;
    for (size_t at = 0; (at = uri.find('+')) != std::string::npos;) uri.replace(at, 1, "%2B");
    return has_plus;
  }
  const size_t comma = uri.find(',');
  if (comma == std::string::npos || !uri.substr(0, comma).ends_with(";base64") ||
      tinygltf::IsDataURI(uri))
    return false;
  uri.replace(0, comma + 1, plain_data_uri);
  return true;
}

/// meshopt's decoded views claim to lie in a buffer that need not exist.
bool mend_fallback_buffer(Json& buffer) {
  for (const std::string vendor : {"EXT", "KHR"}) {
    const Json::json_pointer flag("/extensions/" + vendor + "_meshopt_compression/fallback");
    if (!buffer.contains(flag) || buffer[flag] != true) continue;
    buffer = {{"byteLength", 3}, {"uri", std::string(plain_data_uri) + "AAAA"}};
    return true;
  }
  return false;
}

/// Draco's data hold the indices, and tinygltf refuses an accessor for them that has none.
bool mend_draco_primitive(Json& primitive) {
  return primitive.contains("/extensions/KHR_draco_mesh_compression/bufferView"_json_pointer) &&
         primitive.erase("indices") > 0;
}

}  // namespace

const Json& list_in(const Json& object, std::string_view key) {
  static const Json none = Json::array();
  const auto found = object.find(key);
  return found != object.end() && found->is_array() ? *found : none;
}

void check_outline(const Json& root, const std::filesystem::path& folder) {
  for (const Rule& rule : rules) check(rule, list_in(root, rule.section), root);
  const size_t views = list_in(root, "bufferViews").size();
  for (const Json& accessor : list_in(root, "accessors")) {
    if (accessor.contains("bufferView") && accessor["bufferView"] >= views) {
      throw InputError("an accessor uses buffer view {}, but there are {}",
                       accessor["bufferView"].dump(), views);
    }
  }
  for (const char* section : {"buffers", "images"}) {
    for (const Json& entry : list_in(root, section)) {
      std::error_code missing;
      if (names_a_file(entry) && is_directory(folder / entry["uri"].get<std::string>(), missing)) {
        throw InputError("{}: expected a file, found a folder", path_within(root, entry["uri"]));
      }
    }
  }
}

bool mend_outline(Json& root) {
  bool changed = false;
  const auto mend_each = [&changed](Json& object, const char* key, auto mend) {
    if (list_in(object, key).empty()) return;
    for (Json& entry : object[key]) {
      if (entry.is_object() && mend(entry)) changed = true;
    }
  };
  mend_each(root, "buffers", mend_fallback_buffer);
  mend_each(root, "buffers", mend_uri);
  mend_each(root, "images", mend_uri);
  mend_each(root, "meshes", [&](Json& mesh) {
    mend_each(mesh, "primitives", mend_draco_primitive);
    return false;
  });
  return changed;
}

}  // namespace raykiln::gltf
