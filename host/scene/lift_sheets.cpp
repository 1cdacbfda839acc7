#include <algorithm>

#include "host/scene/coincidence.h"
#include "host/scene/walls.h"

namespace raykiln {
namespace {

bool is_sheet(const Material& material) {
  const Glass glass = glass_of(material);
  return emitter(material).radiance.color != Rgb{} || (glass.transmits && !glass.is_solid);
}

class SheetLifter {
 public:
  SheetLifter(const SceneDescription& scene, Vec3 camera)
      : scene_(scene), camera_(camera), walls_(scene) {}

  void operator()(Quad& quad, MaterialId id) {
    if (!lifts(id)) return;
    const Box box = bounds(quad);
    const Vec3 normal = open_side(box, box.center(), quad.plane.normal, id);
    quad.plane.origin += height(box, normal) * normal;
  }

  void operator()(Triangle& triangle, MaterialId id) {
    if (!lifts(id) || triangle.area_vector() == Vec3{}) return;
    const Vec3 normal = open_side(bounds(triangle), (triangle.a + triangle.b + triangle.c) / 3.0F,
                                  normalize(rescaled(triangle.area_vector())), id);
    for (Vec3* const point : {&triangle.a, &triangle.b, &triangle.c})
      *point += height({*point, *point}, normal) * normal;
  }

 private:
  [[nodiscard]] bool lifts(MaterialId id) const {
    return id.is_index() && is_sheet(scene_.materials[id.index()]);
  }

  /// The rounding of a ray's length counts too, and the camera's are about the longest.
  [[nodiscard]] float height(const Box& box, Vec3 normal) const {
    const float longest = length(farthest_in({box.low - camera_, box.high - camera_}));
    return gap_along(normal, farthest_in(box)) + 24 * roundoff * longest;
  }

  /// The side that a sheet faces, unless that is plainly the wrong one. Nobody minds which way a
  /// two-sided sheet is wound.
  Vec3 open_side(const Box& box, Vec3 center, Vec3 normal, MaterialId id) {
    const bool is_one_sided =
        scene_.glows(id) && emitter(scene_.materials[id.index()]).back_share == 0;
    constexpr size_t most_sheets = 10'000;  // More are the faces of some large mesh.
    if (is_one_sided || ++sheets_ > most_sheets) return normal;
    const float clear = gap_along(normal, walls_.farthest_around(box)) + height(box, normal);
    const float ahead = walls_.room_for({center + clear * normal, normal}, camera_);
    const float behind = walls_.room_for({center - clear * normal, -normal}, camera_);
    const bool is_cramped = ahead < length(box.size()) && 4 * ahead < behind;
    const bool faces_out =
        ahead == infinity && behind > 0 && behind < infinity && dot(camera_ - center, normal) < 0;
    return is_cramped || faces_out ? -normal : normal;
  }

  const SceneDescription& scene_;
  Vec3 camera_;
  Walls walls_;
  size_t sheets_ = 0;
};

}  // namespace

void lift_sheets(SceneDescription& scene, Vec3 camera) {
  if (std::ranges::none_of(scene.materials, is_sheet)) return;
  SheetLifter lift(scene, camera);
  TypeList<Quad, Triangle, Cutout>::for_each(
      [&]<class Shape>() { scene.change_each<Shape>(std::ref(lift)); });
}

}  // namespace raykiln
