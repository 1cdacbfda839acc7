#pragma once

#include <optional>

#include "host/load/read_materials.h"
#include "host/scene/affine.h"

namespace raykiln {

/// The keys that any object may have, joined with those of the instances around it.
struct ObjectContext {
  Affine transform;
  MaterialId material = MaterialId::none();
  std::optional<Field> medium;

  /// For an object inside this context. Checks its keys.
  [[nodiscard]] ObjectContext enter(const Field& object, Field::Names own_keys,
                                    MaterialReader& materials) const;

  /// With a medium and no material, the boundary is invisible.
  [[nodiscard]] bool has_surface() const { return !material.is_none() || !medium; }

  /// Adds the medium inside a boundary.
  template <class Boundary>
  void fill(const Boundary& boundary, MaterialReader& materials, Geometry& geometry) const {
    if (!medium) return;
    const MediumFilling filling = materials.medium(*medium);
    // Each medium has a material of its own, whose index can tell it from the others.
    if (filling.density > 1e-30F)
      geometry.add(Medium<Boundary>{boundary, 1 / filling.density, filling.material},
                   filling.material);
  }

  void refuse_medium(const Field& object) const;
};

}  // namespace raykiln
