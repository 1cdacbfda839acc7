#include <tbb/parallel_sort.h>

#include <algorithm>
#include <deque>
#include <span>

#include "host/scene/coincidence.h"
#include "host/scene/shell.h"
#include "host/scene/walls.h"

namespace raykiln {
namespace {

/// A corner that several triangles share moves as one, so the shell stays watertight.
void shrink(std::span<Triangle* const> triangles, const Shell& shell, Vec3 farthest) {
  struct Corner {
    Vec3* point;
    Vec3 inwards;
  };
  std::vector<Corner> corners;
  corners.reserve(3 * triangles.size());
  for (Triangle* const triangle : triangles) {
    const Vec3 inwards =
        (shell.volume() < 0 ? 1.0F : -1.0F) * normalize(rescaled(triangle->area_vector()));
    for (Vec3* const point : {&triangle->a, &triangle->b, &triangle->c})
      corners.push_back({point, inwards});
  }
  tbb::parallel_sort(corners, [](const Corner& a, const Corner& b) {
    return std::tie(a.point->x, a.point->y, a.point->z, a.point) <
           std::tie(b.point->x, b.point->y, b.point->z, b.point);
  });
  const auto most = static_cast<float>(0.2 * std::abs(shell.volume()) / shell.area());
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

/// For one that is already a gap smaller within its prototype.
void shrink(Instance& instance, Vec3 local_gaps) {
  const Vec3 size = instance.local_bounds.size();
  const auto kept = [&](int axis) {
    return 20 * local_gaps[axis] < size[axis] ? 1 - 2 * local_gaps[axis] / size[axis] : 0.9F;
  };
  const Vec3 scale{kept(0), kept(1), kept(2)};
  auto& [origin, to_world, to_local] = instance.placement;
  origin += to_world * (instance.local_bounds.center() * (Vec3::all(1) - scale));
  to_world = {to_world.x * scale, to_world.y * scale, to_world.z * scale};
  to_local = {to_local.x / scale.x, to_local.y / scale.y, to_local.z / scale.z};
}

/// Gives solids that touch different gaps. A ray could otherwise cross two coplanar faces as one,
/// and lose count of the shapes around it.
class Stagger {
 public:
  /// An odd number. Its products with powers of two are all distinct.
  float gaps_for(const Box& box) {
    uint32_t taken = 0;
    for (const auto& [other, rank] : recent_) taken |= may_touch(box, other) ? 1U << rank : 0;
    const int rank = std::countr_one(taken) % 8;
    recent_.emplace_back(box, rank);
    if (recent_.size() > 256) recent_.pop_front();
    return static_cast<float>(2 * rank + 1);
  }

 private:
  std::deque<std::pair<Box, int>> recent_;
};

Vec3 up_to_powers_of_two(Vec3 v) {
  const auto up = [](float x) { return x > 0 ? std::exp2(std::ceil(std::log2(x))) : 0; };
  return {up(v.x), up(v.y), up(v.z)};
}

/// `surroundings(box)` gives the largest coordinates that matter there.
template <class IsGlass, class Surroundings>
void shrink_glass(Geometry& geometry, Stagger& stagger, IsGlass is_glass,
                  Surroundings surroundings) {
  const auto farthest_for = [&](const Box& box) {
    return stagger.gaps_for(box) * up_to_powers_of_two(surroundings(box));
  };
  geometry.change_each<Cuboid>([&](Cuboid& cuboid, MaterialId material) {
    if (!is_glass(material)) return;
    const Vec3 farthest = farthest_for(bounds(cuboid));
    const auto [x, y, z] = cuboid.normals;
    const Vec3 gaps{gap_along(x, farthest), gap_along(y, farthest), gap_along(z, farthest)};
    cuboid.reach = greater(cuboid.reach - gaps, 0.9F * cuboid.reach);
  });
  geometry.change_each<Quad>([&](Quad& quad, MaterialId material) {
    if (!is_glass(material)) return;
    const Vec3 normal = quad.plane.normal;
    quad.plane.origin += -gap_along(normal, surroundings(bounds(quad))) * normal;
  });

  // Shell by shell, as two that touch must each shrink their own way.
  std::vector<Triangle*> triangles;
  Shell shell;
  const auto finish_shell = [&] {
    if (shell.area() > 0) shrink(triangles, shell, farthest_for(shell.box()));
    triangles.clear();
    shell = {};
  };
  const auto add = [&](Triangle& triangle, MaterialId material) {
    if (!is_glass(material) || triangle.area_vector() == Vec3{}) return;
    triangles.push_back(&triangle);
    shell.add(triangle);
    if (shell.is_closed()) finish_shell();
  };
  geometry.change_each<Triangle>(add);
  geometry.change_each<Cutout>(add);
  finish_shell();
}

/// Whether it has flat faces that `is_glass` holds for.
template <class IsGlass>
bool has_flat(const Geometry& geometry, IsGlass is_glass) {
  bool found = false;
  TypeList<Cuboid, Quad, Triangle, Cutout>::for_each([&]<class Shape>() {
    found = found || std::ranges::any_of(geometry.shape_materials.of<Shape>(), is_glass);
  });
  return found;
}

}  // namespace

void set_glass_back(SceneDescription& scene) {
  if (std::ranges::none_of(scene.materials,
                           [](const Material& each) { return glass_of(each).is_solid; }))
    return;
  const auto is_solid = [&](MaterialId id) { return scene.glass(id).is_solid; };
  if (scene.prototypes.empty() && !has_flat(scene, is_solid)) return;
  const Walls walls(scene);
  Stagger stagger;
  shrink_glass(scene, stagger, is_solid,
               [&](const Box& box) { return walls.farthest_around(box); });

  struct Uses {
    bool has_own_glass;
    bool as_glass = false;
    Vec3 farthest{};  ///< The world's coordinates there, in the prototype's own units.
  };
  std::vector<Uses> uses;
  uses.reserve(scene.prototypes.size());
  for (const Prototype& prototype : scene.prototypes)
    uses.push_back({has_flat(prototype, is_solid)});
  scene.change_each<Instance>([&](Instance& instance, MaterialId material) {
    Uses& own = uses[instance.prototype];
    if (material.is_none() ? !own.has_own_glass : !is_solid(material)) return;
    const Vec3 farthest =
        abs(instance.placement.to_local) * walls.farthest_around(bounds(instance));
    own.as_glass = own.as_glass || !material.is_none();
    own.farthest = greater(own.farthest, farthest);
    const float further = stagger.gaps_for(bounds(instance)) - 1;
    if (further > 0)
      shrink(instance, further * relative_gap * (farthest + farthest_in(instance.local_bounds)));
  });
  for (size_t i = 0; i < uses.size(); ++i) {
    if (scene.prototypes[i].is_boundary) continue;
    Stagger within;
    shrink_glass(
        scene.prototypes[i], within,
        [&](MaterialId id) { return uses[i].as_glass || is_solid(id); },
        [&](const Box& box) { return farthest_in(box) + uses[i].farthest; });
  }
}

}  // namespace raykiln
