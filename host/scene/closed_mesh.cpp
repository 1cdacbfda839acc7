#include "host/scene/closed_mesh.h"

#include <algorithm>
#include <array>

#include "host/input/error.h"

namespace raykiln {

Geometry as_closed_mesh(const Geometry& geometry) {
  // By position, since files repeat a vertex wherever its normal or texture coordinates change.
  using Edge = std::array<float, 6>;
  std::vector<Edge> rising;
  std::vector<Edge> falling;
  const auto add_edge = [&](Vec3 from, Vec3 to) {
    const Edge forward{from.x, from.y, from.z, to.x, to.y, to.z};
    const Edge backward{to.x, to.y, to.z, from.x, from.y, from.z};
    (forward < backward ? rising : falling).push_back(std::min(forward, backward));
  };
  Geometry closed;
  double volume = 0;
  const Vec3 center = geometry.extent().center();
  geometry.for_each([&]<class Shape>(const Shape& shape, MaterialId material) {
    if constexpr (std::derived_from<Shape, Triangle>) {
      add_edge(shape.a, shape.b);
      add_edge(shape.b, shape.c);
      add_edge(shape.c, shape.a);
      volume += dot(Vec3(shape.a - center).as<double>(), Vec3(shape.area_vector()).as<double>());
      closed.add(Triangle{shape.a, shape.b, shape.c}, material);
    }
  });
  std::ranges::sort(rising);
  std::ranges::sort(falling);
  if (rising != falling || volume == 0) {
    throw InputError(
        "a medium needs a closed shape, but this mesh has holes or faces that are wound the wrong "
        "way");
  }
  if (volume < 0) {
    for (Triangle& triangle : closed.shapes.of<Triangle>()) std::swap(triangle.b, triangle.c);
  }
  return closed;
}

}  // namespace raykiln
