#pragma once

#include "host/builder/object_context.h"

namespace raykiln {

/// Checks a shape, and adds its primitives to `geometry`: its surface, its medium, or both.
struct ShapeMaker {
  const Parameter& at;
  const ObjectContext& context;  ///< The shape's own.
  MaterialMaker& materials;
  SceneDescription& scene;
  Geometry& geometry;

  void add(const spec::Sphere& sphere) const;
  void add(const spec::Quad& quad) const;
  void add(const spec::Plane& plane) const;
  void add(const spec::Box& box) const;

 private:
  template <class Shape>
  void add_surface(const Shape& shape) const;
};

}  // namespace raykiln
