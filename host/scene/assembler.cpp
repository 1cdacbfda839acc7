#include "host/scene/assembler.h"

#include <algorithm>
#include <utility>

#include "host/input/limits.h"
#include "host/scene/closed_mesh.h"
#include "host/scene/inset.h"
#include "host/scene/make_shapes.h"
#include "host/scene/shape_limits.h"

namespace raykiln {
namespace {

/// Whether the transform can be worked into each shape. A sphere must stay one, and keep its poles.
bool can_bake(const Geometry& geometry, const Assembler::Use& use, const SceneDescription& scene) {
  const size_t triangles =
      geometry.shapes.of<Triangle>().size() + geometry.shapes.of<Cutout>().size();
  if (triangles == geometry.size()) return true;
  const auto textured = [&](MaterialId id) {
    return id.is_index() && is_textured(scene.materials[id.index()]);
  };
  return geometry.shapes.of<Sphere>().size() == geometry.size() &&
         as_sphere(make_ellipsoid({}, {}, 1, use.transform)) &&
         (!use.transform.turns() ||
          !(textured(use.material) ||
            std::ranges::any_of(geometry.shape_materials.of<Sphere>(), textured)));
}

/// Works one transform into shapes.
class Baker {
 public:
  Baker(const Affine& transform, std::vector<TriangleDetail>& details)
      : transform_(transform),
        to_normal_(transform.for_normals()),
        mirrors_(transform.linear.determinant() < 0),
        details_(details) {}

  void operator()(Sphere& sphere) const {
    sphere = {point(sphere.center),
              static_cast<float>(sphere.radius * length(transform_.linear.x))};
  }

  /// This changes its detail too, which must be its own.
  void operator()(Triangle& triangle) const {
    triangle = {point(triangle.a), point(triangle.b), point(triangle.c), triangle.detail};
    if (mirrors_) std::swap(triangle.b, triangle.c);
    if (triangle.detail == Triangle::no_detail) return;
    auto& corners = details_[triangle.detail].corners;
    if (mirrors_) std::swap(corners[1], corners[2]);
    for (TriangleDetail::Corner& corner : corners) {
      if (corner.normal != Vec3{})
        corner.normal = normalize(to_normal_ * corner.normal.as<double>()).as<float>();
    }
  }

 private:
  [[nodiscard]] Vec3 point(Vec3 p) const { return transform_(p.as<double>()).as<float>(); }

  Affine transform_;
  Mat3d to_normal_;
  bool mirrors_;
  std::vector<TriangleDetail>& details_;
};

/// Takes over the memory where it can, as the largest scenes have no room for a copy.
template <class T>
void append(std::vector<T>& to, std::vector<T> from) {
  if (to.empty()) {
    to = std::move(from);
  } else {
    to.resize(to.size() + from.size());
    std::ranges::copy_backward(from, to.end());
  }
}

}  // namespace

size_t Assembler::add_part(Geometry geometry) {
  const Box bounds = geometry.extent();
  parts_.push_back({std::move(geometry), bounds, {}, {}});
  return parts_.size() - 1;
}

Affine Assembler::shrunk(size_t part, const Affine& transform) const {
  return inset(bounds_of(part).low.as<double>(), bounds_of(part).high.as<double>(), transform);
}

void Assembler::use(size_t part, const Use& use) {
  if (bounds_of(part).empty()) return;
  require_within_limits(Instance{make_placement(use.transform), bounds_of(part), 0});
  parts_[part].uses.push_back(use);
  used_.push_back(static_cast<uint32_t>(part));
}

Instance Assembler::as_boundary(size_t part_index, const Affine& transform) {
  Part& part = parts_[part_index];
  require_within_limits(Instance{make_placement(transform), part.bounds, 0});
  if (!part.boundary) part.boundary = add_prototype(as_closed_mesh(part.geometry), true);
  return {make_placement(transform), part.bounds, *part.boundary};
}

std::vector<Vec3d> Assembler::anchors() const {
  std::vector<Vec3d> anchors;
  for (const Part& part : parts_) {
    const Vec3 nearest_zero = lesser(greater(Vec3{}, part.bounds.low), part.bounds.high);
    for (const Use& use : part.uses) anchors.push_back(use.transform(nearest_zero.as<double>()));
  }
  return anchors;
}

void Assembler::forget_uses() {
  for (Part& part : parts_) part.uses.clear();
  used_.clear();
}

void Assembler::go_back(Mark mark) {
  for (; used_.size() > mark.uses; used_.pop_back()) parts_[used_.back()].uses.pop_back();
  parts_.resize(mark.parts);
  for (Part& part : parts_) {
    if (part.boundary >= scene_.prototypes.size()) part.boundary.reset();
  }
}

void Assembler::finish() {
  used_ = std::vector<uint32_t>();
  for (Part& part : parts_) {
    if (!part.uses.empty()) place(part);
  }
  parts_.clear();
}

void Assembler::place(Part& part) {
  const auto bakes = [&](const Use& use) { return can_bake(part.geometry, use, scene_); };
  if (part.uses.size() == 1 && bakes(part.uses.front())) {
    move_into_world(std::move(part.geometry), part.uses.front());
    return;
  }
  // Only the world's primitives are sampled as lights, so glowing ones are copied there, within
  // reason.
  const size_t affordable = limits::sampled_lights / part.uses.size();
  constexpr size_t cheaper_than_an_instance = 4;
  std::erase_if(part.uses, [&](const Use& use) {
    const size_t size = part.geometry.size();
    const bool copy =
        (size <= cheaper_than_an_instance || (scene_.glows(use.material) && size <= affordable)) &&
        bakes(use);
    if (copy) copy_into_world(part.geometry, use);
    return copy;
  });
  if (part.uses.empty()) return;
  const Geometry emitters = take_emitters(part.geometry, affordable);
  for (const Use& use : part.uses) copy_into_world(emitters, use);
  if (part.geometry.size() == 0) return;
  const uint32_t prototype = add_prototype(std::move(part.geometry), false);
  for (const Use& use : part.uses)
    scene_.add(Instance{make_placement(use.transform), part.bounds, prototype}, use.material);
}

void Assembler::move_into_world(Geometry geometry, const Use& use) {
  const Baker bake(use.transform, scene_.details);
  TypeList<Sphere, Triangle, Cutout>::for_each([&]<class Shape>() {
    std::vector<MaterialId>& materials = geometry.shape_materials.of<Shape>();
    if (!use.transform.is_identity()) std::ranges::for_each(geometry.shapes.of<Shape>(), bake);
    if (!use.material.is_none()) std::ranges::fill(materials, use.material);
    append(scene_.shapes.of<Shape>(), std::move(geometry.shapes.of<Shape>()));
    append(scene_.shape_materials.of<Shape>(), std::move(materials));
  });
}

void Assembler::copy_into_world(const Geometry& geometry, const Use& use) {
  Geometry copy = geometry;
  const auto copy_detail = [&](Triangle& triangle) {
    if (triangle.detail == Triangle::no_detail) return;
    scene_.details.push_back(scene_.details[triangle.detail]);
    triangle.detail = static_cast<uint32_t>(scene_.details.size() - 1);
  };
  std::ranges::for_each(copy.shapes.of<Triangle>(), copy_detail);
  std::ranges::for_each(copy.shapes.of<Cutout>(), copy_detail);
  move_into_world(std::move(copy), use);
}

Geometry Assembler::take_emitters(Geometry& geometry, size_t most) const {
  const auto shines = [&]<class Shape>(const Shape& /*shape*/, MaterialId material) {
    return std::derived_from<Shape, Triangle> && scene_.glows(material);
  };
  size_t glowing = 0;
  geometry.for_each(
      [&](const auto& shape, MaterialId material) { glowing += shines(shape, material) ? 1 : 0; });
  Geometry emitters;
  if (glowing == 0 || glowing > most) return emitters;
  std::exchange(geometry, {}).for_each([&]<class Shape>(const Shape& shape, MaterialId material) {
    (shines(shape, material) ? emitters : geometry).add(shape, material);
  });
  return emitters;
}

uint32_t Assembler::add_prototype(Geometry geometry, bool is_boundary) {
  scene_.prototypes.push_back({std::move(geometry), is_boundary});
  return static_cast<uint32_t>(scene_.prototypes.size() - 1);
}

}  // namespace raykiln
