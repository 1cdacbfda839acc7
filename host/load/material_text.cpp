#include "host/load/material_text.h"

#include "host/json/parse_json.h"
#include "host/load/read_materials.h"
#include "host/load/read_values.h"

namespace raykiln {

void with_material_text(std::string_view kind, std::string_view text,
                        const Definitions& definitions,
                        const std::function<void(const spec::MaterialChoice&)>& use) {
  Json object = Json::object();
  if (!text.empty()) {
    const bool is_name =
        definitions.materials.contains(text) || text.find('{') == std::string_view::npos;
    object["material"] = is_name ? Json(text) : parse_json(text, fmt::format("{}: material", kind));
  }
  const Field root(object, kind);
  spec::MaterialChoice material;
  read_optional(root, "material", material, read_material_choice);
  blaming_keys(root, [&] { use(material); });
}

}  // namespace raykiln
