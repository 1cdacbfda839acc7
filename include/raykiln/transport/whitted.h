#pragma once

#include <array>

#include "raykiln/scene/queries.h"
#include "raykiln/scene/shading.h"
#include "raykiln/transport/path.h"
#include "raykiln/transport/sums.h"

namespace raykiln {

/// Whitted's ray tracing with Phong's shading: hard shadows, and both of glass's rays.
class WhittedTracer {
 public:
  RAYKILN_HD void start(const Path& path) {
    sampler_ = path.sampler;
    branches_[0] = {path.ray, path.throughput, path.depth};
    waiting_ = 1;
  }

  /// Traces one ray of the tree and adds what it shows to `radiance`. False when none is left.
  RAYKILN_HD bool advance(const SceneView& scene, Rgb& radiance, GroupSum& tally) {
    const Branch branch = branches_[--waiting_];
    const Vec3 incident = branch.ray.direction;
    tally.count_ray();
    const Hit hit = closest_hit(scene, probe(branch.ray));
    if (!hit.found()) {
      const EnvironmentMap& map = scene.constants.environment;
      radiance += branch.weight * (map.exists() ? map.radiance(incident, scene.image_words)
                                                : scene.constants.background.radiance(incident));
      return waiting_ > 0;
    }
    const auto [surface, material] = shading_at(scene, probe(branch.ray), hit);
    const Finish look = finish(material, surface, incident);
    Rgb color = emitter(material).emitted(surface);
    for (uint32_t i = 0; i < scene.constants.lamp_count; ++i) {
      color += shade(scene, scene.lamps[i], surface, look, incident, tally);
    }
    radiance += branch.weight * color;
    if (branch.depth < scene.constants.max_depth) split(branch, surface, look);
    return waiting_ > 0;
  }

 private:
  struct Branch {
    Ray ray;
    Rgb weight;
    uint32_t depth;
  };

  static constexpr int halvings = 12;
  static constexpr float least_weight = 1.0F / (1 << halvings);

  [[nodiscard]] RAYKILN_HD Probe probe(const Ray& ray) const { return {ray, sampler_, 0}; }

  RAYKILN_HD Rgb shade(const SceneView& scene, const Lamp& lamp, const Surface& surface,
                       const Finish& look, Vec3 incident, GroupSum& tally) const {
    const Rgb ambient = lamp.ambient * look.ambient;
    Ray shadow = surface.leave(surface.facet);
    const Incidence incidence =
        lamp.source.visit([&](const auto& source) { return source.incidence_at(shadow.origin); });
    const Rgb intensity = lamp.source.visit([](const auto& source) { return source.intensity; });
    const float facing = dot(surface.normal, incidence.direction);
    if (facing <= 0) return ambient;

    // R·V, by the symmetry of a mirror.
    const float alignment =
        clamp(dot(reflect(incident, surface.normal), incidence.direction), 0, 1);
    const float highlight = look.specular == Rgb{} ? 0 : std::pow(alignment, look.shininess);
    const Rgb lit = incidence.falloff *
                    (facing * intensity * look.diffuse + highlight * lamp.specular * look.specular);
    if (lit == Rgb{}) return ambient;
    tally.count_ray();
    shadow.direction = incidence.direction;
    return reaches(scene, probe(shadow), {incidence.distance}) ? ambient + lit : ambient;
  }

  /// The lighter ray goes on top and is traced first. It has at most half the weight, so each
  /// branch left waiting stands for a halving, and those are few.
  RAYKILN_HD void split(const Branch& parent, const Surface& surface, const Finish& look) {
    const auto push = [&](Vec3 direction, Rgb share) {
      const Rgb weight = parent.weight * share;
      if (max_component(weight) >= least_weight && waiting_ < branches_.size()) {
        branches_[waiting_++] = {surface.leave(normalize(direction)), weight, parent.depth + 1};
      }
    };
    const bool mostly_refracts = look.refracted > max_component(look.mirrored);
    if (mostly_refracts) push(look.refraction, Rgb::all(look.refracted));
    push(reflect(parent.ray.direction, surface.normal), look.mirrored);
    if (!mostly_refracts) push(look.refraction, Rgb::all(look.refracted));
  }

  Sampler sampler_;
  std::array<Branch, halvings + 1> branches_;
  uint32_t waiting_ = 0;
};

}  // namespace raykiln
