#pragma once

#include "raykiln/scene/scene.h"

// What a hit looks like.

namespace raykiln {

RAYKILN_HD inline MaterialId material_of(const SceneView& scene, Hit hit) {
  if (hit.is_instanced() && !scene.primitive_materials[hit.instance].is_none()) {
    return scene.primitive_materials[hit.instance];
  }
  return scene.primitive_materials[hit.primitive];
}

/// A hit in the space of its primitive, which for an instance is not the world.
struct LocalHit {
  Probe probe;
  Surface surface;

  template <Repertoire R = Repertoire::everything>
  RAYKILN_HD static LocalHit of(const SceneView& scene, Probe probe, Hit hit) {
    if (hit.is_instanced()) {
      const LocalRay local = scene.shape<Instance>(hit.instance).placement.localize(probe);
      static_cast<Ray&>(probe) = local.ray;
      hit.distance /= local.to_world_distance;
    }
    return {probe, scene.visit_shape<R>(hit.primitive, [&]<class Shape>(const Shape& shape) {
              if constexpr (std::same_as<Shape, Instance>) {
                return Surface{};  // Never a hit's primitive.
              } else {
                return surface_at(shape, probe, hit.distance);
              }
            })};
  }
};

template <Repertoire R = Repertoire::everything>
RAYKILN_HD Surface surface_of(const SceneView& scene, const Probe& probe, Hit hit) {
  const Surface local = LocalHit::of<R>(scene, probe, hit).surface;
  return hit.is_instanced() ? scene.shape<Instance>(hit.instance).placement.place(local) : local;
}

RAYKILN_OUT_OF_LINE RAYKILN_HD inline TexturePoint texture_point_of(const SceneView& scene,
                                                                    Probe probe, Hit hit,
                                                                    Surface surface) {
  const LocalHit local =
      hit.is_instanced() ? LocalHit::of(scene, probe, hit) : LocalHit{probe, surface};
  const TexturePoint at = scene.visit_shape(hit.primitive, [&]<class Shape>(const Shape& shape) {
    if constexpr (std::same_as<Shape, Instance>) {
      return TexturePoint{};
    } else {
      return texture_point(shape, local.surface, local.probe, scene.details);
    }
  });
  return hit.is_instanced()
             ? scene.shape<Instance>(hit.instance).placement.place(at, point_on_flat(surface))
             : at;
}

RAYKILN_HD inline bool has_detail(const SceneView& scene, Hit hit) {
  return scene.visit_shape(hit.primitive, []<class Shape>(const Shape& shape) {
    if constexpr (std::derived_from<Shape, Triangle>) {
      return shape.detail != Triangle::no_detail;
    } else {
      return false;
    }
  });
}

/// The normal that a tangent-space map's colour stands for, with green towards growing v.
RAYKILN_HD inline Vec3 mapped_normal(Vec3 outward, const TexturePoint& at, Rgb color, float scale) {
  const Vec3 along_u = rescaled(at.along_u);
  const Vec3 tangent = along_u - dot(along_u, outward) * outward;
  if (!(dot(tangent, tangent) > 1e-12F)) return outward;
  const Vec3 x = normalize(tangent);
  const Vec3 y = std::copysign(1.0F, dot(cross(outward, x), at.along_v)) * cross(outward, x);
  const Vec3 local = 2 * color - Vec3::all(1);
  return normalize(scale * (local.x * x + local.y * y) + greater(local.z, 1e-3F) * outward);
}

/// Gives a material of one kind its textures' values, and the surface its smoothed or mapped
/// normal.
template <class Kind>
RAYKILN_HD void dress(const SceneView& scene, const TexturePoint& at, Vec3 incident,
                      Surface& surface, Kind& material) {
  material = palette_of(scene).apply(material, at);
  bool changed = at.smooth_normal != Vec3{};
  Vec3 outward = changed ? normalize(rescaled(at.smooth_normal)) : surface.side * surface.facet;
  if constexpr (requires { material.normal_map; }) {
    if (material.normal_map.is_textured()) {
      outward = mapped_normal(outward, at, material.normal_map.color, material.normal_scale);
      changed = true;
    }
  }
  if (changed) surface.shade_with(outward, incident);
}

template <Repertoire R>
struct Shading {
  using AnyMaterial = std::conditional_t<R == Repertoire::everything, Material, BookMaterial>;

  Surface surface;
  AnyMaterial material;
};

template <Repertoire R = Repertoire::everything>
RAYKILN_HD Shading<R> shading_at(const SceneView& scene, const Probe& probe, Hit hit) {
  Shading<R> shading{
      surface_of<R>(scene, probe, hit),
      material_of(scene, hit).look_up<typename Shading<R>::AnyMaterial>(scene.materials)};
  if constexpr (R == Repertoire::everything) {
    if (scene.constants.has_details && (is_textured(shading.material) || has_detail(scene, hit))) {
      const TexturePoint at = texture_point_of(scene, probe, hit, shading.surface);
      shading.material = shading.material.visit([&](auto kind) {
        dress(scene, at, probe.direction, shading.surface, kind);
        return Material(kind);
      });
    }
  }
  return shading;
}

}  // namespace raykiln
