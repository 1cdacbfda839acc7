#pragma once

#include "raykiln/scene/queries.h"
#include "raykiln/scene/shading.h"
#include "raykiln/transport/launch.h"
#include "raykiln/transport/whitted.h"

namespace raykiln {

/// The steps of `whitted.h`, run for one sample at a time.
class WhittedTracer {
 public:
  RAYKILN_HD void start(const Path& path, Pass /*pass*/) { path_ = path; }

  /// Traces one ray of the tree and adds what it shows to `radiance`. False when none is left.
  RAYKILN_HD bool advance(const SceneView& scene, Rgb& radiance, GroupSum& tally) {
    tally.count_ray();
    if (const Hit hit = closest_hit(scene, path_.probe()); hit.found()) {
      shade(scene, hit, radiance, tally);
    } else {
      radiance += light_from_sky(path_, scene);
    }
    if (waiting_.empty()) return false;
    path_ = waiting_.pop(path_.sampler);
    return true;
  }

 private:
  RAYKILN_HD void shade(const SceneView& scene, Hit hit, Rgb& radiance, GroupSum& tally) {
    const auto shading = shading_at(scene, path_.probe(), hit);
    const Surface& surface = shading.surface;
    const Finish look = finish(shading.material, surface, path_.ray.direction);
    radiance += unlit_color(path_, surface, shading.material, look, scene.constants.ambient_light);
    for (uint32_t i = 0; i < scene.constants.lamp_count; ++i) {
      const Lamp& lamp = scene.lamps[i];
      const Connection connection = lamp.source.visit([&](const auto& source) {
        return connect_to_lamp(path_, surface, look, source, lamp.specular);
      });
      if (!connection.is_worth_tracing()) continue;
      tally.count_ray();
      if (reaches(scene, connection.probe, connection.goal)) radiance += connection.light;
    }
    waiting_.push(fork_at(path_, surface, look, scene.constants.max_depth));
  }

  Path path_{};
  BranchStack waiting_;
};

}  // namespace raykiln
