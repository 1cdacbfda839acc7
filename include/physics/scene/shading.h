#pragma once

#include "physics/scene/scene.h"

// What a hit looks like.

namespace raykiln {

RAYKILN_HD MaterialId material_of(const SceneView& scene, Hit hit) {
  if (hit.is_instanced() && !scene.primitive_materials[hit.instance].is_none()) {
    return scene.primitive_materials[hit.instance];
  }
  return scene.primitive_materials[hit.primitive];
}

/// A hit's surface, and its finer facts if they were wanted.
struct DetailedSurface {
  Surface surface;
  TexturePoint at;
  bool has_detail;
};

template <class Shape>
RAYKILN_HD bool has_detail(const Shape& shape) {
  if constexpr (std::derived_from<Shape, Triangle>) {
    return shape.detail != Triangle::no_detail;
  } else {
    return false;
  }
}

/// Both are found in the space of the primitive, which for an instance is not the world.
template <class Among = Shapes, class IsWanted>
RAYKILN_HD DetailedSurface detailed_surface_of(const SceneView& scene, RayQuery query, Hit hit,
                                               IsWanted is_wanted) {
  const bool is_instanced = Among::template has<Instance> && hit.is_instanced();
  if (is_instanced) {
    const LocalRay local = fetch(scene.shape<Instance>(hit.instance)).placement.localize(query);
    static_cast<Ray&>(query) = local.ray;
    hit.distance /= local.to_world_distance;
  }
  DetailedSurface found{};
  scene.visit_shape<Among>(hit.primitive, [&]<class Shape>(const Shape& shape) {
    if constexpr (!std::same_as<Shape, Instance>) {
      found.surface = surface_at(shape, query, hit.distance);
      found.has_detail = is_wanted(shape);
      if (found.has_detail) found.at = texture_point(shape, found.surface, query, scene.details);
    }
  });
  if (is_instanced) {
    const Placement placement = fetch(scene.shape<Instance>(hit.instance)).placement;
    found.surface = placement.place(found.surface);
    if (found.has_detail) found.at = placement.place(found.at, point_on_flat(found.surface));
  }
  return found;
}

/// For a hit that is not in an instance, and whose surface is known.
RAYKILN_OUT_OF_LINE inline TexturePoint texture_point_of(const SceneView& scene, RayQuery query,
                                                         uint32_t primitive, Surface surface) {
  return scene.visit_shape(primitive, [&]<class Shape>(const Shape& shape) {
    if constexpr (std::same_as<Shape, Instance>) {
      return TexturePoint{};
    } else {
      return texture_point(shape, surface, query, scene.details);
    }
  });
}

RAYKILN_HD bool has_detail(const SceneView& scene, Hit hit) {
  return scene.visit_shape(hit.primitive, [](const auto& shape) { return has_detail(shape); });
}

/// The normal that a tangent-space map's colour stands for, with green towards growing v.
RAYKILN_HD Vec3 mapped_normal(Vec3 outward, const TexturePoint& at, Rgb color, float scale) {
  const Vec3 along_u = rescaled(at.along_u);
  const Vec3 tangent = along_u - dot(along_u, outward) * outward;
  if (!(dot(tangent, tangent) > 1e-12F)) return outward;
  const Vec3 x = normalize(tangent);
  const Vec3 y = std::copysign(1.0F, dot(cross(outward, x), at.along_v)) * cross(outward, x);
  const Vec3 local = 2 * color - Vec3::all(1);
  return normalize(scale * (local.x * x + local.y * y) + greater(local.z, 1e-3F) * outward);
}

/// What a material has to say about normals.
struct NormalMap {
  TexturedColor input{};
  float scale = 1;
  float ior = 1;
};

template <class M>
RAYKILN_HD NormalMap normal_map_of(const M& material) {
  if constexpr (requires { material.normal_map; }) {
    return {material.normal_map, material.normal_scale, glass_of(material).ior};
  } else {
    return {.ior = glass_of(material).ior};
  }
}

/// Gives a surface its smoothed or mapped normal.
template <class Textures>
RAYKILN_HD void bend_normal(const Palette<Textures>& palette, const TexturePoint& at, NormalMap map,
                            Vec3 incident, Surface& surface) {
  const bool is_smooth = at.smooth_normal != Vec3{};
  if (!is_smooth && !map.input.is_textured()) return;
  Vec3 outward = surface.side * surface.facet;
  if (is_smooth) {
    outward = normalize(rescaled(at.smooth_normal));
    // A normal far from the facet's is of a crease that was smoothed over, and stands for no shape.
    const float cosine = dot(outward, surface.facet);
    if (std::abs(cosine) > 0.8F)
      surface.bulge = greater(at.bulge * cosine / dot(outward, at.smooth_normal), 0);
  }
  if (map.input.is_textured())
    outward = mapped_normal(outward, at, palette.color_at(map.input, at), map.scale);
  surface.shade_with(outward, incident);

  // Smoothed normals can hold a ray in glass for good, where the facets would let it out.
  const float eta = surface.is_front() ? 1 / map.ior : map.ior;
  const auto traps = [&](Vec3 normal) {
    return square(eta) * (1 - square(dot(incident, normal))) > 1;
  };
  if (traps(surface.normal) && !traps(surface.facet)) surface.normal = surface.facet;
}

/// A hit's material, which is read only where it is used. The largest kind would otherwise take a
/// quarter of a GPU's registers all through shading.
template <class Features>
class MaterialAtHit {
 public:
  using Kinds = Features::Materials;

  RAYKILN_HD MaterialAtHit(const Material* materials, MaterialId id)
      : materials_(materials), id_(id), tag_(id.tag(materials)) {}

  template <class Visitor>
  RAYKILN_HD auto visit(Visitor visitor) const {
    return Material::Kinds::visit<Kinds>(tag_, [&]<class Kind>() {
      Kind kind = id_.as<Kind>(materials_);
      for_each_textured(
          kind, [&](TexturedColor& input, uint32_t index) { input.color = colors_[index]; });
      return visitor(kind);
    });
  }

  /// One loop serves all inputs of all kinds, so that a warp's lanes read their textures together.
  RAYKILN_HD void read_textures(const Palette<typename Features::Textures>& palette,
                                const TexturePoint& at) {
    for (uint32_t first = 0;;) {
      TexturedColor next;
      uint32_t place = max_inputs;
      Material::Kinds::visit<Kinds>(tag_, [&]<class Kind>() {
        Kind kind = id_.as<Kind>(materials_);
        for_each_textured(kind, [&](const TexturedColor& input, uint32_t index) {
          if (index >= first && index < place) {
            next = input;
            place = index;
          }
        });
      });
      if (place == max_inputs) return;
      const Rgb color = palette.color_at(next, at);
      // A variable index would move the colours out of registers.
      for (uint32_t i = 0; i < max_inputs; ++i) colors_[i] = choose(i == place, color, colors_[i]);
      first = place + 1;
    }
  }

 private:
  static constexpr uint32_t max_inputs = 5;

  template <class Kind, class Visitor>
  RAYKILN_HD static void for_each_textured(Kind& kind, Visitor visitor) {
    if constexpr (has_textures<Features> && HasInputs<Kind>) {
      uint32_t index = 0;
      kind.for_each_input([&](TexturedColor& input) {
        if (input.is_textured()) visitor(input, index);
        ++index;
      });
    }
  }

  const Material* materials_;
  MaterialId id_;
  uint32_t tag_;
  std::array<Rgb, max_inputs> colors_{};
};

template <class Features>
struct Shading {
  Surface surface;
  MaterialAtHit<Features> material;
};

template <class Features = AllFeatures>
RAYKILN_HD Shading<Features> shading_at(const SceneView& scene, const RayQuery& query, Hit hit) {
  MaterialAtHit<Features> material(scene.materials, material_of(scene, hit));
  const bool has_texture = has_textures<Features> && scene.constants.has_details &&
                           material.visit([](const auto& kind) { return is_textured(kind); });
  DetailedSurface found =
      detailed_surface_of<typename Features::Shapes>(scene, query, hit, [&](const auto& shape) {
        return has_texture || (has_textures<Features> && has_detail(shape));
      });
  if (found.has_detail) {
    const NormalMap map = material.visit([](const auto& kind) { return normal_map_of(kind); });
    bend_normal(palette_of<Features>(scene), found.at, map, query.direction, found.surface);
  }
  if (has_texture) material.read_textures(palette_of<Features>(scene), found.at);
  return {found.surface, material};
}

}  // namespace raykiln
