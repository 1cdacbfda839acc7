#pragma once

#include "physics/scene/bvh_traversal.h"
#include "physics/scene/shading.h"
#include "physics/transport/launch.h"
#include "physics/transport/whitted.h"

namespace raykiln {

/// The steps of `whitted.h`, run for one sample at a time. Its tree of rays is too large for a
/// slot, so it traces all but the camera's itself.
class WhittedTracer {
 public:
  using Features = AllFeatures;

  static constexpr bool defers_shadows = false;

  RAYKILN_HD static Rgb escape(const SceneView& scene, Pass /*pass*/, const Path& path) {
    return light_from_sky(path, scene);
  }

  template <class Sample>
  RAYKILN_HD static void shade(const SceneView& scene, Pass /*pass*/, Sample& sample) {
    Path path = sample.path();
    Hit hit = sample.hit();
    RayCaster caster(scene);
    BranchStack waiting;
    while (true) {
      if (hit.found()) {
        waiting.push(shade_hit(scene, caster, path, hit, sample));
      } else {
        sample.add(light_from_sky(path, scene));
      }
      if (waiting.empty()) return;
      path = waiting.pop(path.sampler);
      sample.count_ray();
      hit = caster.closest_hit(path.query());
    }
  }

 private:
  template <class Sample>
  RAYKILN_HD static Fork shade_hit(const SceneView& scene, RayCaster& caster, const Path& path,
                                   Hit hit, Sample& sample) {
    const auto shading = shading_at(scene, path.query(), hit);
    const Surface& surface = shading.surface;
    const PhongTerms look = phong_terms(shading.material, surface, path.ray.direction);
    sample.add(unlit_color(path, surface, shading.material, look, scene.constants.ambient_light));
    for (uint32_t i = 0; i < scene.constants.lamp_count; ++i) {
      const Lamp& lamp = scene.lamps[i];
      const Connection connection = lamp.source.visit([&](const auto& source) {
        return connect_to_lamp(path, surface, look, source, lamp.specular);
      });
      if (!connection.is_worth_tracing()) continue;
      sample.count_ray();
      if (caster.reaches(connection.query, connection.goal)) sample.add(connection.light);
    }
    return fork_at(path, surface, look, scene.constants.max_depth);
  }
};

}  // namespace raykiln
