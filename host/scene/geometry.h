#pragma once

#include <vector>

#include "physics/geometry/shapes.h"
#include "physics/material/material_id.h"

namespace raykiln {

template <class T>
using HostArray = std::vector<T>;

/// Shapes with their materials: the world's, or a prototype's.
struct Geometry {
  template <class Shape>
  using MaterialsFor = std::vector<MaterialId>;

  Shapes::Each<HostArray> shapes;
  Shapes::Each<MaterialsFor> shape_materials;

  template <class Shape>
  void add(const Shape& shape, MaterialId material) {
    shapes.of<Shape>().push_back(shape);
    shape_materials.of<Shape>().push_back(material);
  }

  template <class Shape>
  void reserve(size_t count) {
    shapes.of<Shape>().reserve(count);
    shape_materials.of<Shape>().reserve(count);
  }

  /// Calls `visit(shape, material)` for each.
  template <class Visit>
  void for_each(Visit visit) const {
    Shapes::for_each([&]<class Shape>() {
      for (size_t i = 0; i < shapes.of<Shape>().size(); ++i)
        visit(shapes.of<Shape>()[i], shape_materials.of<Shape>()[i]);
    });
  }

  /// Calls `change(shape, material)` for each of one kind.
  template <class Shape, class Change>
  void change_each(Change change) {
    for (size_t i = 0; i < shapes.of<Shape>().size(); ++i)
      change(shapes.of<Shape>()[i], shape_materials.of<Shape>()[i]);
  }

  [[nodiscard]] size_t size() const {
    size_t count = 0;
    Shapes::for_each([&]<class Shape>() { count += shapes.of<Shape>().size(); });
    return count;
  }

  /// Of the finite shapes.
  [[nodiscard]] Box extent() const {
    Box box;
    for_each([&](const auto& shape, MaterialId /*material*/) { box.grow(bounds(shape)); });
    return box;
  }
};

}  // namespace raykiln
