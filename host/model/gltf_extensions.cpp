#include "host/model/gltf_extensions.h"

#include <array>

#include "host/input/error.h"
#include "host/input/text.h"
#include "host/model/gltf_outline.h"

namespace raykiln::gltf {
namespace {

constexpr auto known_extensions = std::to_array<std::string_view>({
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_transform",
    // These do not change the default picture.
    "KHR_animation_pointer",
    "KHR_materials_variants",
    "KHR_xmp",
    "KHR_xmp_json_ld",
    "MSFT_lod",
});

bool is_known(std::string_view name) { return std::ranges::count(known_extensions, name) > 0; }

/// An extension's name is its vendor, its scope and its feature.
bool is_cosmetic(std::string_view name) {
  const std::string_view scope = name.substr(name.find('_') + 1);
  return std::ranges::any_of(std::array{"material", "texture", "light", "technique", "packing",
                                        "audio", "interactivity", "node_hover", "node_select"},
                             [&](const char* start) { return scope.starts_with(start); });
}

std::string name_in(const Json& entry) {
  return entry.is_string() ? entry.get<std::string>() : entry.dump();
}

}  // namespace

void check_extensions(const Json& root, const ModelRequest& request) {
  std::set<std::string> used;
  for (const Json& entry : list_in(root, "extensionsRequired")) {
    const std::string name = name_in(entry);
    if (!is_known(name) && !is_cosmetic(name)) {
      throw InputError("it requires the extension {}, which raykiln lacks",
                       excerpt(entry.dump(), 80));
    }
    used.insert(name);
  }
  for (const Json& entry : list_in(root, "extensionsUsed")) used.insert(name_in(entry));
  // Not every exporter lists what it uses.
  for (const Json& material : list_in(root, "materials")) {
    if (!material.contains("extensions") || !material["extensions"].is_object()) continue;
    for (const auto& entry : material["extensions"].items()) used.insert(entry.key());
  }
  for (const std::string& name : used) {
    if (!is_known(name) && (request.wants_materials || !is_cosmetic(name)))
      request.warn(fmt::format("leaving out the extension {}", excerpt(name, 80)));
  }
}

}  // namespace raykiln::gltf
