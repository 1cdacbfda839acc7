#include "host/scene/walls.h"

#include <algorithm>

#include "host/scene/coincidence.h"

namespace raykiln {
namespace {

bool are_apart(const Plane& plane, Vec3 a, Vec3 b) {
  return (dot(a - plane.origin, plane.normal) < 0) != (dot(b - plane.origin, plane.normal) < 0);
}

bool are_apart(const Cuboid& cuboid, Vec3 a, Vec3 b) {
  const auto holds = [&](Vec3 point) {
    return min_component(cuboid.reach - abs(cuboid.normals * (point - cuboid.center))) > 0;
  };
  return holds(a) && !holds(b);
}

}  // namespace

bool may_touch(const Box& a, const Box& b) {
  const Vec3 blur = 256 * roundoff * greater(farthest_in(a), farthest_in(b));
  return min_component(lesser(a.high, b.high) - greater(a.low, b.low) + blur) >= 0;
}

Walls::Walls(const SceneDescription& scene) : scene_(scene) {
  constexpr size_t most = 256;
  const auto area = [](const Wall& wall) { return wall.box.half_area(); };
  double least_area = 0;
  const auto keep_largest = [&] {
    if (walls_.size() <= most) return;
    std::ranges::nth_element(walls_, walls_.begin() + most, std::greater(), area);
    least_area = area(walls_[most]);
    walls_.resize(most);
  };
  TypeList<Cuboid, Quad, Triangle, Sphere, Instance>::for_each([&]<class Shape>() {
    for (size_t i = 0; i < scene.shapes.of<Shape>().size(); ++i) {
      const Wall wall{bounds(scene.shapes.of<Shape>()[i]), ShapeId::of<Shape>(i)};
      const MaterialId material = scene.shape_materials.of<Shape>()[i];
      if (area(wall) <= least_area || scene.glows(material) || scene.glass(material).transmits)
        continue;
      walls_.push_back(wall);
      if (walls_.size() == 2 * most) keep_largest();
    }
  });
  keep_largest();
}

Vec3 Walls::farthest_around(const Box& box) const {
  Vec3 farthest = farthest_in(box);
  for (const Wall& wall : walls_) {
    if (may_touch(wall.box, box)) farthest = greater(farthest, farthest_in(wall.box));
  }
  return farthest;
}

float Walls::room_for(const Ray& ray, Vec3 camera) const {
  float room = infinity;
  const auto limit_by = [&](const auto& shape) {
    if constexpr (requires { are_apart(shape, ray.origin, camera); }) {
      if (are_apart(shape, ray.origin, camera)) room = 0;
    }
    room = std::min(room, intersect(shape, ray));
  };
  for (size_t i = 0; i < scene_.shapes.of<Plane>().size(); ++i) {
    const MaterialId material = scene_.shape_materials.of<Plane>()[i];
    if (!scene_.glass(material).transmits) limit_by(scene_.shapes.of<Plane>()[i]);
  }
  TypeList<Cuboid, Quad, Triangle, Sphere>::for_each([&]<class Shape>() {
    for (const Wall& wall : walls_) {
      if (wall.id.tag() == Shapes::tag_of<Shape>())
        limit_by(scene_.shapes.of<Shape>()[wall.id.index()]);
    }
  });
  return room;
}

}  // namespace raykiln
