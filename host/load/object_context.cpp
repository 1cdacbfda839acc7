#include "host/load/object_context.h"

#include <fmt/format.h>

#include "host/load/read_transform.h"

namespace raykiln {

ObjectContext ObjectContext::enter(const Field& object, Field::Names own_keys,
                                   MaterialReader& materials) const {
  object.allow_keys(own_keys, {"type", "material", "transform", "medium"});
  const auto own_material = object.find("material");
  const MaterialId own = own_material ? materials.material(*own_material) : MaterialId::none();
  return {transform_of(object).then(transform), material.is_none() ? own : material,
          medium ? medium : object.find("medium")};
}

void ObjectContext::refuse_medium(const Field& object) const {
  if (medium) {
    medium->fail(fmt::format(
        "a medium needs a closed shape, such as a sphere, a box or a mesh, and \"{}\" is none",
        object["type"].text()));
  }
}

}  // namespace raykiln
