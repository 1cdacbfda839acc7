#include "host/light/survey_glass.h"

#include <algorithm>
#include <map>

#include "host/scene/shell.h"

namespace raykiln {
namespace {

/// What some shapes make up together.
class Enclosure {
 public:
  template <class Shape>
  void add(const Shape& shape, const SceneDescription& scene) {
    if constexpr (std::derived_from<Shape, Triangle>) {
      shell_.add(shape);
      has_flat_face_ = has_flat_face_ || is_flat(shape, scene);
    } else if constexpr (TypeList<Quad, Cuboid, Plane>::has<Shape>) {
      has_flat_face_ = true;
    }
    has_hole_ = has_hole_ || TypeList<Quad, Cutout>::has<Shape>;
  }

  /// With its faces outwards.
  [[nodiscard]] bool is_closed() const {
    return !has_hole_ && shell_.is_closed() && shell_.volume() >= 0;
  }
  [[nodiscard]] bool has_flat_face() const { return has_flat_face_; }

 private:
  static bool is_flat(const Triangle& triangle, const SceneDescription& scene) {
    if (triangle.detail == Triangle::no_detail) return true;
    const auto& [a, b, c] = scene.details[triangle.detail].corners;
    return length(a.normal - b.normal) + length(a.normal - c.normal) < 1e-4F;
  }

  Shell shell_;
  bool has_hole_ = false, has_flat_face_ = false;
};

/// Only a glass that is all clear inside has one, as a path must be able to cross any of its faces.
bool can_be_body(const Material& material) {
  if (!material.is<Principled>()) return material.is<Dielectric>();
  const auto glass = material.as<Principled>();
  return glass.glass().is_solid && glass.transmission.color.x == 1 &&
         !glass.transmission.is_textured() && glass.metallic.color.z == 0;
}

class Surveyor {
 public:
  explicit Surveyor(SceneDescription& scene) : scene_(scene), wholes_(scene.prototypes.size()) {
    survey_own_materials(scene);
    for (const Prototype& prototype : scene.prototypes) {
      if (!prototype.is_boundary) survey_own_materials(prototype);
    }
    for (size_t i = 0; i < scene.shapes.of<Instance>().size(); ++i) {
      if (const MaterialId material = scene.shape_materials.of<Instance>()[i];
          scene.glass(material).transmits)
        record(material.index(), whole(scene.shapes.of<Instance>()[i].prototype));
    }
  }

  GlassSurvey give_bodies() {
    // Materials that differ only on their surfaces are one glass, which the first stands for.
    std::map<std::array<float, 4>, uint32_t> firsts;
    for (const auto& [index, is_closed] : are_closed_) {
      Material& material = scene_.materials[index];
      if (!is_closed || !can_be_body(material)) continue;
      const Glass glass = glass_of(material);
      const uint32_t first =
          firsts
              .try_emplace({glass.ior, glass.absorption.x, glass.absorption.y, glass.absorption.z},
                           index)
              .first->second;
      if (first >= max_bodies) continue;
      material = material.visit([first]<class Kind>(Kind kind) {
        if constexpr (Transmits<Kind>) kind.body = body_of(first);
        return Material(kind);
      });
      survey_.has_bodies = true;
    }
    return survey_;
  }

 private:
  void survey_own_materials(const Geometry& geometry) {
    std::map<uint32_t, Enclosure> enclosures;
    geometry.for_each([&]<class Shape>(const Shape& shape, MaterialId material) {
      if (!HoldsPrototype<Shape> && scene_.glass(material).transmits)
        enclosures[material.index()].add(shape, scene_);
    });
    for (const auto& [material, enclosure] : enclosures) record(material, enclosure);
  }

  const Enclosure& whole(uint32_t prototype) {
    std::optional<Enclosure>& known = wholes_[prototype];
    if (known) return *known;
    Enclosure& enclosure = known.emplace();
    scene_.prototypes[prototype].for_each(
        [&](const auto& shape, MaterialId /*material*/) { enclosure.add(shape, scene_); });
    return enclosure;
  }

  void record(uint32_t index, const Enclosure& enclosure) {
    const Material& material = scene_.materials[index];
    const Glass glass = glass_of(material);
    const bool may_be_clear = glass.is_clear || material.as<Principled>().roughness.is_textured();
    survey_.has_glass = true;
    survey_.has_panes =
        survey_.has_panes || (may_be_clear && (!glass.is_solid || enclosure.has_flat_face()));
    survey_.absorbs = survey_.absorbs || (glass.is_solid && glass.absorption != Rgb{});
    bool& is_closed = are_closed_.try_emplace(index, true).first->second;
    is_closed = is_closed && enclosure.is_closed();
  }

  SceneDescription& scene_;
  std::vector<std::optional<Enclosure>> wholes_;
  std::map<uint32_t, bool> are_closed_;  // By material.
  GlassSurvey survey_;
};

}  // namespace

bool GlassSurvey::needs_passing(std::span<const Light> lights) const {
  const auto is_lamp = [](const Light& light) {
    return light.is<DirectionalLight>() || light.is<PointLight>();
  };
  return absorbs || (has_panes && !lights.empty()) ||
         (has_glass && std::ranges::any_of(lights, is_lamp));
}

GlassSurvey survey_glass(SceneDescription& scene) {
  const auto transmits = [](const Material& material) { return glass_of(material).transmits; };
  return std::ranges::any_of(scene.materials, transmits) ? Surveyor(scene).give_bodies()
                                                         : GlassSurvey{};
}

}  // namespace raykiln
