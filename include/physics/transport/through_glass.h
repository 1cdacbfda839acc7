#pragma once

#include "physics/transport/direct_light.h"

// The steps that only scenes with `passes_glass` take: absorption, and light sampling through
// glass.
//
// A shadow ray to a light with a shape, or to the sky, is refracted as a path would be. It counts
// if it comes out parallel, as from a pane, and still meets that light. Scattering finds the same
// paths, so the two are weighed as usual. No path can find a lamp, so a lamp's
// shadow ray goes straight on through any glass, which is an approximation where that is curved or
// rough.

namespace raykiln {

RAYKILN_HD Rgb transmittance(Rgb absorption, float distance) {
  const auto channel = [distance](float rate) {
    return rate > 0 ? unit_power(1 / std::numbers::e_v<float>, rate * distance) : 1;
  };
  return {channel(absorption.x), channel(absorption.y), channel(absorption.z)};
}

RAYKILN_HD Rgb absorption_in(const SceneView& scene, Interior interior) {
  return interior != Interior::outside ? glass_of(scene.materials[material_of(interior)]).absorption
                                       : Rgb{};
}

/// How much of the segment that ends at this surface lay in solid glass: all of it, or none.
template <class AnyMaterial>
RAYKILN_HD float length_in_glass(Interior interior, Hit hit, const Surface& surface,
                                 const AnyMaterial& material) {
  const bool was_within = glass_of(material).is_solid && !surface.is_front();
  return was_within || interior != Interior::outside ? hit.distance : 0;
}

/// A pane shifts a ray sideways by less than this length within it, which is enough to miss a small
/// light. Where the light is far enough off, the shift is ignored, at an error of under 1%.
RAYKILN_HD bool is_negligible(float in_glass, float distance_left) {
  return in_glass <= 0.01F * distance_left;
}

/// Of the segment that ends at this surface. One that meets a glass from behind was in that glass.
template <class AnyMaterial>
RAYKILN_HD Rgb transmittance_to(const SceneView& scene, Interior interior, Hit hit,
                                const Surface& surface, const AnyMaterial& material) {
  const Glass glass = glass_of(material);
  return transmittance(
      glass.is_solid && !surface.is_front() ? glass.absorption : absorption_in(scene, interior),
      hit.distance);
}

RAYKILN_HD bool are_parallel(Vec3 a, Vec3 b) { return dot(a - b, a - b) < 1e-8F; }

/// Of a path that has just left the surface. At clear glass, that is the way a shadow ray takes.
RAYKILN_HD bool has_crossed(const Path& path, const Surface& surface) {
  return dot(path.ray.direction, surface.normal) < 0;
}

/// The start of a path's latest segment that did not just go through glass.
struct Scattering {
  Ray ray;
  Vec3 normal;
  float pdf;
  float in_glass = 0;  ///< The length since then.

  RAYKILN_HD static Scattering of(const Path& path) { return {path.ray, path.normal, path.pdf}; }

  /// The path as light sampling would have aimed it, for the weight of what it has met.
  [[nodiscard]] RAYKILN_HD Path as_aimed(const SceneView& scene, Path path, Hit hit) const {
    bool is_found = are_parallel(ray.direction, path.ray.direction);
    if (is_found) {
      path.ray = ray;
      path.normal = normal;
      if (hit.found() && !is_negligible(in_glass, hit.distance))
        is_found = meets_light(scene, path.query(), hit.primitive);
    }
    path.pdf = is_found ? pdf : 0;
    return path;
  }

 private:
  RAYKILN_HD static bool meets_light(const SceneView& scene, const RayQuery& query,
                                     uint32_t primitive) {
    const uint32_t leaf =
        scene.constants.has_area_lights ? scene.primitive_lights[primitive] : Hit::none;
    return leaf != Hit::none &&
           scene.lights[scene.light_nodes[leaf].light].visit([&]<class Kind>(const Kind& light) {
             if constexpr (HasShape<Kind>) {
               return intersect(light.shape, query) < infinity;
             } else {
               return false;
             }
           });
  }
};

/// A shadow ray that goes from one nearest hit to the next.
struct GlassShadow {
  /// `depth` is the path's, plus `apart`, plus a step for each surface crossed. So no segment is
  /// taken for a path's own, or shares random numbers with another.
  static constexpr uint32_t apart = 1U << 14;
  static constexpr uint32_t depth_step = 2 * apart;

  Ray ray;
  float goal_distance;  ///< Along its first direction.
  uint32_t goal_primitive;
  Rgb light;
  Vec3 aim;  ///< Its first direction; zero towards a lamp.
  Interior interior;
  uint32_t depth;
  float in_glass = 0;  ///< The length so far; it stays zero towards a lamp.

  RAYKILN_HD static GlassShadow of(const Connection& connection, const Path& path, bool to_lamp) {
    return {connection.query,
            connection.goal.distance,
            connection.goal.primitive,
            connection.light,
            choose(to_lamp, Vec3{}, connection.query.direction),
            path.interior,
            path.depth + apart};
  }

  [[nodiscard]] RAYKILN_HD Path path(const Sampler& sampler) const {
    return {ray, light, sampler, depth, {}, 0, interior};
  }

  /// Nothing beyond it matters. Where refraction has moved the ray, it must meet the light itself.
  [[nodiscard]] RAYKILN_HD Hit limit() const {
    const bool is_on_course = keeps_aim() && is_negligible(in_glass, goal_distance);
    if (!is_on_course || goal_distance == infinity) return {};
    // Once shifted, it might meet the wall around the light a little sooner.
    return {goal_distance - 2 * in_glass, goal_primitive};
  }

  [[nodiscard]] RAYKILN_HD bool keeps_aim() const {
    return aim == Vec3{} || are_parallel(aim, ray.direction);
  }

  [[nodiscard]] RAYKILN_HD bool ends_at_goal(Hit hit) const {
    return hit.primitive == goal_primitive ||
           (limit().distance < infinity && !limit().loses_to(hit.distance, hit.primitive));
  }

  /// What the sample gains, once that holds.
  [[nodiscard]] RAYKILN_HD Rgb light_at_goal(const SceneView& scene, Hit hit) const {
    if (!keeps_aim()) return {};
    const float distance = lesser(hit.distance, limit().distance);
    return light *
           transmittance(absorption_in(scene, interior), distance < infinity ? distance : 0);
  }

  /// Goes on beyond a hit short of the goal. False if no light gets through there.
  template <class Kind>
  RAYKILN_HD bool cross(const SceneView& scene, Hit hit, const Surface& surface,
                        const Kind& material) {
    if constexpr (Transmits<Kind>) {
      const Passage passage = material.passage(surface, ray.direction);
      const bool to_lamp = aim == Vec3{};
      light *= transmittance_to(scene, interior, hit, surface, material) *
               choose(to_lamp, passage.straight, passage.refracted);
      const bool bends = !to_lamp && material.glass().is_solid;
      const Ray next = surface.leave(bends ? normalize(passage.direction) : ray.direction);
      goal_distance -= dot(next.origin - ray.origin, choose(to_lamp, ray.direction, aim));
      if (!to_lamp) in_glass += length_in_glass(interior, hit, surface, material);
      ray = next;
      interior = beyond_face(interior, material.body, surface.is_front());
      depth += depth_step;
      return max_component(light) > 0 && limit().distance > 0 &&
             dot(ray.direction, surface.facet) < 0 &&
             depth / depth_step + depth % apart < scene.constants.max_depth;
    } else {
      return false;
    }
  }
};

}  // namespace raykiln
