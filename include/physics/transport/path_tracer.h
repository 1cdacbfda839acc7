#pragma once

#include "physics/scene/shading.h"
#include "physics/transport/launch.h"
#include "physics/transport/through_glass.h"

namespace raykiln {

/// The steps of `path.h`, run for one sample at a time.
template <class SceneFeatures>
struct PathTracer {
  using Features = SceneFeatures;

  static constexpr bool defers_shadows = Features::Lights::size > 0;

  RAYKILN_HD static Rgb escape(const SceneView& scene, Pass /*pass*/, const Path& path) {
    return light_from_sky<Features>(path, scene);
  }

  /// The path is read afresh for each part, so that it takes no registers in between.
  template <class Sample>
  RAYKILN_HD static void shade(const SceneView& scene, Pass /*pass*/, Sample& sample) {
    const Shading<Features> shading =
        shading_at<Features>(scene, sample.path().query(), sample.hit());
    const Surface& surface = shading.surface;
    if constexpr (passes_glass<Features>) {
      const Interior interior = sample.path().interior;
      sample.travel(transmittance_to(scene, interior, sample.hit(), surface, shading.material),
                    length_in_glass(interior, sample.hit(), surface, shading.material));
    }
    if (const Rgb emitted = emitter(shading.material).emitted(surface); emitted != Rgb{})
      sample.add(sample.path().throughput * emitted *
                 emission_mis_weight<Features>(scene, sample.path_as_aimed(), sample.hit()));

    const bool is_lit = defers_shadows && samples_lights(scene.constants, sample.path().depth) &&
                        has_pdf(shading.material);
    LightSample light{};
    LightChoice choice{};
    const auto chosen = [&] {
      return Narrowed<Light, typename Features::Lights>{scene.lights[choice.light]};
    };
    if constexpr (defers_shadows) {
      if (is_lit) {
        choice = choose_light(scene, sample.path(), surface);
        light = sample_light(chosen(), sample.path(), surface, scene.image_words)
                    .chosen_with(choice.probability);
      }
    }

    // One visit for both, as they have much of their work in common.
    const BsdfDraws draws = bsdf_draws(sample.path());
    BsdfEval bsdf{};
    bool is_clear = false;
    const Bounce bounce = shading.material.visit([&](const auto& own_kind) {
      const Vec3 incident = sample.path().ray.direction;
      const auto kind = seen_from(sample.path().interior, own_kind, surface);
      const Bounce own = sample_bounce(kind, surface, incident, sample.path().interior, draws);
      if (passes_glass<Features>) is_clear = glass_of(kind).is_clear;
      if (is_lit) bsdf = evaluate(kind, surface, incident, light.direction);
      return own;
    });

    const Path start = sample.path();
    Path path = start;
    Connection connection{};
    if (is_lit) connection = connect(path, surface, bsdf, light);
    if (follow<Features>(path, surface, bounce, scene.constants.max_depth))
      sample.go_on(path, is_clear && has_crossed(path, surface));
    if constexpr (defers_shadows) {
      if (!connection.is_worth_tracing()) return;
      if (has_textures<Features> && scene.constants.has_area_lights)
        connection.light *= pattern_of(chosen(), connection.query, connection.goal.distance,
                                       palette_of<Features>(scene));
      sample.add_unless_shadowed(connection, start, light.pdf == infinity);
    }
  }
};

}  // namespace raykiln
