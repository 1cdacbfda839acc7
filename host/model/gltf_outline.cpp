#include "host/model/gltf_outline.h"

#include <array>

#include "host/error.h"
#include "host/text.h"

namespace raykiln {
namespace {

constexpr std::array<std::string_view, 7> known_extensions{
    "KHR_lights_punctual",  "KHR_materials_emissive_strength",
    "KHR_materials_ior",    "KHR_materials_transmission",
    "KHR_materials_unlit",  "KHR_mesh_quantization",
    "KHR_texture_transform"};

/// A key anywhere in a section, that holds an index or offset, or else a list of so many numbers.
struct Rule {
  std::string_view section, key;
  size_t numbers = 0;
};

constexpr std::array<Rule, 18> rules{{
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
    {"nodes", "translation", 3},
    {"textures", "sampler"},
    {"textures", "source"},
}};

const Json& list_in(const Json& object, std::string_view key) {
  static const Json none = Json::array();
  const auto found = object.find(key);
  return found != object.end() && found->is_array() ? *found : none;
}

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

}  // namespace

void check_gltf_outline(const Json& root, const std::filesystem::path& folder) {
  for (const Json& name : list_in(root, "extensionsRequired")) {
    if (!name.is_string() || std::ranges::count(known_extensions, name.get<std::string>()) == 0) {
      throw InputError("it requires the extension {}, which raykiln lacks",
                       excerpt(name.dump(), 80));
    }
  }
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

bool escape_plus_signs(Json& root) {
  bool changed = false;
  for (const char* section : {"buffers", "images"}) {
    for (size_t i = 0; i < list_in(root, section).size(); ++i) {
      if (!names_a_file(root[section][i])) continue;
      auto& uri = root[section][i]["uri"].get_ref<std::string&>();
      for (size_t at = 0; (at = uri.find('+')) != std::string::npos; changed = true)
        uri.replace(at, 1, "%2B");
    }
  }
  return changed;
}

}  // namespace raykiln
