#pragma once

#include "physics/geometry/ray.h"
#include "physics/texture/texture_point.h"

namespace raykiln {

/// Where a ray met a shape.
struct Surface {
  Vec3 point;
  Vec3 facet;       ///< The shape's own unit normal, on the side that the ray came from.
  Vec3 normal;      ///< The one that materials see: the same, unless smoothed or mapped.
  float clearance;  ///< How far along `facet` rounding can blur the surface.
  float side;       ///< 1 if the ray came from the shape's outside, else -1.
  float bulge = 0;  ///< How far along `facet` the smooth shape that a mesh stands for is.

  [[nodiscard]] RAYKILN_HD bool is_front() const { return side > 0; }

  /// A direction that leaves the smooth shape may run into the facet. Its ray then starts this much
  /// higher, on that shape, or the edge of the shadow would follow the facets (Hanika 2021).
  [[nodiscard]] RAYKILN_HD float lift_for(Vec3 direction) const {
    const float dip = lesser(dot(direction, normal), -dot(direction, facet));
    return greater(std::copysign(bulge, dip), 0);
  }

  /// Positive if a ray in this direction starts on the side of `facet`.
  [[nodiscard]] RAYKILN_HD float side_of(Vec3 direction) const {
    return dot(direction, facet) + 1e30F * lift_for(direction);
  }

  /// A ray that starts just clear of the surface, on the side that `direction` points to.
  [[nodiscard]] RAYKILN_HD Ray leave(Vec3 direction) const {
    const float height = std::copysign(clearance, side_of(direction)) + lift_for(direction);
    return {point + height * facet, direction};
  }

  /// Negative where the two normals disagree on which side a direction is. Light would leak there.
  [[nodiscard]] RAYKILN_HD float agreement(Vec3 direction) const {
    return side_of(direction) * dot(direction, normal);
  }
  [[nodiscard]] RAYKILN_HD bool allows(Vec3 direction) const { return agreement(direction) >= 0; }

  /// Takes a unit normal of either sign, bent if need be so that a mirror would not send the ray
  /// into the surface. That would blacken silhouettes.
  RAYKILN_HD void shade_with(Vec3 wanted, Vec3 incident) {
    normal = std::copysign(1.0F, dot(wanted, facet)) * wanted;
    const Vec3 mirrored = reflect(incident, normal);
    const float shortfall = -0.1F * dot(incident, facet) - dot(mirrored, facet);
    if (shortfall > 0) normal = normalize(normalize(mirrored + shortfall * facet) - incident);
    if (!(dot(normal, incident) < 0)) normal = facet;
  }
};

/// A wall belongs to the cell above it.
RAYKILN_HD Vec3 point_on_flat(const Surface& surface) {
  return surface.point + surface.clearance * abs(surface.facet) + 4 * roundoff * abs(surface.point);
}

/// A convex surface only touches a wall, and lies on its own side of it.
RAYKILN_HD Vec3 point_on_convex(const Surface& surface, Vec3 from_center) {
  return surface.point -
         std::copysign(surface.clearance, dot(from_center, surface.facet)) * surface.facet;
}

}  // namespace raykiln
