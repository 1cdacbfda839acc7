#pragma once

#include "host/builder/material_maker.h"
#include "host/builder/transform.h"

namespace raykiln {

/// The complaint about a medium in a `type` of object that has no inside.
inline std::string cannot_hold_a_medium(std::string_view type) {
  return fmt::format(
      "a medium needs a closed shape, such as a sphere, a box or a mesh, and \"{}\" is none", type);
}

/// What any object may have, joined with that of the instances around it.
struct ObjectContext {
  Affine transform;
  MaterialId material = MaterialId::none();
  const spec::Medium* medium = nullptr;
  Parameter medium_at;

  /// For an object inside this context. It and `at` must outlive the result.
  template <class Object>
  [[nodiscard]] ObjectContext enter(const Object& object, const Parameter& at,
                                    MaterialMaker& materials) const {
    const MaterialId own = materials.choose(object.material, at["material"]);
    ObjectContext inner{make_transform(object.transform, at["transform"]).then(transform),
                        material.is_none() ? own : material, medium, medium_at};
    if constexpr (requires { object.medium; }) {
      if (!has_medium() && object.medium) {
        inner.medium = &*object.medium;
        inner.medium_at = at["medium"];
      }
    }
    return inner;
  }

  [[nodiscard]] bool has_medium() const { return medium != nullptr; }

  /// With a medium and no material, the boundary is invisible.
  [[nodiscard]] bool has_surface() const { return !material.is_none() || !has_medium(); }

  /// Adds the medium inside a boundary.
  template <class Boundary>
  void fill(const Boundary& boundary, MaterialMaker& materials, Geometry& geometry) const {
    if (!has_medium()) return;
    const MediumFilling filling = materials.add(*medium, medium_at);
    // Each medium has a material of its own, whose index can tell it from the others.
    if (filling.density > 1e-30F)
      geometry.add(Medium<Boundary>{boundary, 1 / filling.density, filling.material},
                   filling.material);
  }

  void refuse_medium(std::string_view type) const {
    if (has_medium()) medium_at.fail(cannot_hold_a_medium(type));
  }
};

}  // namespace raykiln
