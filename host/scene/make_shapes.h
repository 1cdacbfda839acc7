#pragma once

#include <array>
#include <optional>

#include "host/scene/affine.h"
#include "physics/geometry/shapes.h"
#include "physics/light/lamp.h"

// Shapes in the user's terms, with their transforms worked in, in double.

namespace raykiln {

/// The transform must be invertible, and the shape must have volume or area, in all of these.
Quad make_quad(Vec3d corner, Vec3d u, Vec3d v, const Affine& transform = {});
Plane make_plane(Vec3d point, Vec3d unit_normal, const Affine& transform = {});
Cuboid make_cuboid(Vec3d low, Vec3d high, const Affine& transform = {});
Ellipsoid make_ellipsoid(Vec3d center, Vec3d center_end, double radius,
                         const Affine& transform = {});

/// The cuboid's faces, with the same normals and texture coordinates.
std::array<Quad, 6> make_faces(Vec3d low, Vec3d high, const Affine& transform = {});

/// The same surface as a `Sphere`, if it is round and still. Its texture coordinates do not turn.
std::optional<Sphere> as_sphere(const Ellipsoid& ellipsoid);

Placement make_placement(const Affine& transform);
Lamp transformed(Lamp lamp, const Affine& transform);

}  // namespace raykiln
