#pragma once

#include "raykiln/scene/queries.h"
#include "raykiln/scene/shading.h"
#include "raykiln/transport/direct_light.h"
#include "raykiln/transport/launch.h"

namespace raykiln {

/// The steps of `path.h`, run for one sample at a time.
template <Repertoire R, Walk::Nodes Nodes = Walk::Nodes::binary,
          StackPlace Stack = StackPlace::local>
class PathTracer {
 public:
  static constexpr Repertoire repertoire = R;
  static constexpr Walk walk{Nodes, Stack};

  RAYKILN_HD void start(const Path& path, Pass /*pass*/) { path_ = path; }

  /// Traces the next segment and adds what it finds to `radiance`. False when the path ends.
  RAYKILN_HD bool advance(const SceneView& scene, Rgb& radiance, GroupSum& tally) {
    tally.count_ray();
    const Hit hit = closest_hit<R, walk>(scene, path_.probe());
    if (!hit.found()) {
      radiance += light_from_sky<R>(path_, scene);
      return false;
    }
    const auto [surface, material] = shading_at<R>(scene, path_.probe(), hit);
    const Rgb emission = light_from_surface(path_, surface, material);
    if constexpr (R == Repertoire::spheres) {
      radiance += emission;
    } else {
      if (emission != Rgb{}) radiance += emission * emission_weight(scene, path_, hit);
      if (samples_lights(scene.constants, path_.depth) && has_density(material)) {
        radiance += direct_light(scene, surface, material, tally);
      }
    }
    return scatter(path_, surface, material, scene.constants.max_depth);
  }

 private:
  template <class AnyMaterial>
  RAYKILN_HD Rgb direct_light(const SceneView& scene, const Surface& surface,
                              const AnyMaterial& material, GroupSum& tally) const {
    const LightChoice choice = choose_light(scene, path_, surface);
    const Light& light = scene.lights[choice.light];
    const LightSample sample = R == Repertoire::everything
                                   ? sample_light(light, path_, surface, palette_of(scene))
                                   : sample_light(light, path_, surface, NoTextures{});
    const Connection connection =
        connect(path_, surface, material, sample.chosen_with(choice.probability));
    if (!connection.is_worth_tracing()) return {};
    tally.count_ray();
    return reaches<R, walk>(scene, connection.probe, connection.goal) ? connection.light : Rgb{};
  }

  Path path_{};
};

}  // namespace raykiln
