#include "host/scene/coincidence.h"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <span>

#include "host/scene/shell.h"

namespace raykiln {
namespace {

/// Wider than the clearance of any surface whose coordinates are at most `farthest`.
float gap_along(Vec3 normal, Vec3 farthest) { return 40 * roundoff * dot(abs(normal), farthest); }

Vec3 farthest_in(const Box& box) { return greater(abs(box.low), abs(box.high)); }

Vec3 normal_of(const Triangle& triangle) { return normalize(rescaled(triangle.area_vector())); }

/// Calls `visit(shape, material)` for each of one kind, which it may change.
template <class Shape, class Visit>
void for_each_of(Geometry& geometry, Visit visit) {
  for (size_t i = 0; i < geometry.shapes.of<Shape>().size(); ++i)
    visit(geometry.shapes.of<Shape>()[i], geometry.shape_materials.of<Shape>()[i]);
}

/// A corner that several triangles share moves as one, so the shell stays watertight.
void shrink(std::span<Triangle* const> triangles, const Shell& shell, Vec3 placed) {
  struct Corner {
    Vec3* point;
    Vec3 inwards;
  };
  std::vector<Corner> corners;
  corners.reserve(3 * triangles.size());
  for (Triangle* const triangle : triangles) {
    const Vec3 inwards = (shell.volume() < 0 ? 1.0F : -1.0F) * normal_of(*triangle);
    for (Vec3* const point : {&triangle->a, &triangle->b, &triangle->c})
      corners.push_back({point, inwards});
  }
  tbb::parallel_sort(corners, [](const Corner& a, const Corner& b) {
    return std::tie(a.point->x, a.point->y, a.point->z, a.point) <
           std::tie(b.point->x, b.point->y, b.point->z, b.point);
  });
  const auto most = static_cast<float>(0.2 * std::abs(shell.volume()) / shell.area());
  const Vec3 farthest = farthest_in(shell.box()) + placed;
  for (auto first = corners.begin(); first != corners.end();) {
    const Vec3 point = *first->point;
    const std::span shared(first, std::find_if(first, corners.end(), [&](const Corner& corner) {
                             return *corner.point != point;
                           }));
    // Each face moves only as far as it must, which keeps a pane's two parallel.
    Vec3 step{};
    for (const auto [unused, inwards] : shared)
      step += std::max(0.0F, std::min(gap_along(inwards, farthest), most) - dot(step, inwards)) *
              inwards;
    for (const Corner& corner : shared) *corner.point = point + step;
    first += std::ssize(shared);
  }
}

/// How a prototype is used.
struct Uses {
  bool as_glass = false;
  Vec3 farthest{};  ///< The world's coordinates there, in the prototype's own units.
};

void set_glass_back(Geometry& geometry, const SceneDescription& scene, Uses uses) {
  const auto is_glass = [&](MaterialId id) { return uses.as_glass || scene.glass(id).is_solid; };
  for_each_of<Cuboid>(geometry, [&](Cuboid& cuboid, MaterialId material) {
    if (!is_glass(material)) return;
    const Vec3 farthest = farthest_in(bounds(cuboid)) + uses.farthest;
    const auto [x, y, z] = cuboid.normals;
    const Vec3 gaps{gap_along(x, farthest), gap_along(y, farthest), gap_along(z, farthest)};
    cuboid.reach = greater(cuboid.reach - gaps, 0.9F * cuboid.reach);
  });
  for_each_of<Quad>(geometry, [&](Quad& quad, MaterialId material) {
    if (!is_glass(material)) return;
    const Vec3 normal = quad.plane.normal;
    quad.plane.origin += -gap_along(normal, farthest_in(bounds(quad)) + uses.farthest) * normal;
  });

  // Shell by shell, as two that touch must each shrink their own way.
  std::vector<Triangle*> triangles;
  Shell shell;
  const auto finish_shell = [&] {
    if (shell.area() > 0) shrink(triangles, shell, uses.farthest);
    triangles.clear();
    shell = {};
  };
  const auto add = [&](Triangle& triangle, MaterialId material) {
    if (!is_glass(material) || triangle.area_vector() == Vec3{}) return;
    triangles.push_back(&triangle);
    shell.add(triangle);
    if (shell.is_closed()) finish_shell();
  };
  for_each_of<Triangle>(geometry, add);
  for_each_of<Cutout>(geometry, add);
  finish_shell();
}

class LampLifter {
 public:
  LampLifter(const SceneDescription& scene, Vec3 camera) : scene_(scene), camera_(camera) {}

  void operator()(Quad& quad, MaterialId material) {
    if (scene_.glows(material))
      quad.plane.origin += step(bounds(quad), quad.plane.origin, quad.plane.normal, material);
  }

  void operator()(Triangle& triangle, MaterialId material) {
    if (!scene_.glows(material) || triangle.area_vector() == Vec3{}) return;
    const Vec3 normal = normal_of(triangle);
    for (Vec3* const point : {&triangle.a, &triangle.b, &triangle.c})
      *point += step({*point, *point}, *point, normal, material);
  }

 private:
  /// The rounding of a ray's length counts too, and the camera's are about the longest.
  Vec3 step(const Box& box, Vec3 point, Vec3 normal, MaterialId material) {
    const float longest = length(farthest_in({box.low - camera_, box.high - camera_}));
    const bool is_two_sided = emitter(scene_.materials[material.index()]).back_share > 0;
    const float side = is_two_sided && faces_away(point, normal) ? -1 : 1;
    return side * (gap_along(normal, farthest_in(box)) + 24 * roundoff * longest) * normal;
  }

  /// From both the camera and most of the scene. Nobody minds which way a two-sided lamp is wound.
  bool faces_away(Vec3 point, Vec3 normal) {
    const float behind = dot(point - camera_, normal);
    if (behind <= 0) return false;
    const float ahead = reach(point, normal);
    return ahead < 0.5F * behind && reach(point, -normal) > ahead + 1e-3F * behind;
  }

  /// How far the scene goes on in a direction.
  float reach(Vec3 point, Vec3 direction) {
    for (const Plane& plane : scene_.shapes.of<Plane>()) {
      if (dot(plane.normal, direction) > 0.999F) return infinity;
    }
    if (extent_.empty()) extent_ = scene_.extent();
    return dot(extent_.center() - point, direction) + 0.5F * dot(extent_.size(), abs(direction));
  }

  const SceneDescription& scene_;
  Vec3 camera_;
  Box extent_;
};

}  // namespace

void part_coincident_faces(SceneDescription& scene, Vec3 camera) {
  const auto any_material = [&](auto test) { return std::ranges::any_of(scene.materials, test); };
  if (any_material([](const Material& material) { return glass_of(material).is_solid; })) {
    std::vector<Uses> uses(scene.prototypes.size());
    for_each_of<Instance>(scene, [&](const Instance& instance, MaterialId material) {
      Uses& own = uses[instance.prototype];
      own.as_glass = own.as_glass || scene.glass(material).is_solid;
      own.farthest =
          greater(own.farthest, abs(instance.placement.to_local) * farthest_in(bounds(instance)));
    });
    set_glass_back(scene, scene, {});
    for (size_t i = 0; i < uses.size(); ++i) {
      if (!scene.prototypes[i].is_boundary) set_glass_back(scene.prototypes[i], scene, uses[i]);
    }
  }
  if (any_material([](const Material& each) { return emitter(each).radiance.color != Rgb{}; })) {
    LampLifter lift(scene, camera);
    TypeList<Quad, Triangle, Cutout>::for_each(
        [&]<class Shape>() { for_each_of<Shape>(scene, std::ref(lift)); });
  }
}

}  // namespace raykiln
