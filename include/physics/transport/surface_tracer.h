#pragma once

#include "physics/scene/shading.h"
#include "physics/transport/direct_light.h"
#include "physics/transport/launch.h"

// The passes other than `Pass::light`. Random numbers are addressed, so these rays meet just what
// the sample's path met, and the other tracers need carry nothing for them.

namespace raykiln {

/// A sample's albedo, normal and outline.
using SurfaceSample = std::array<Vec3, surface_planes>;

template <class AnyMaterial>
RAYKILN_HD SurfaceSample describe_hit(const Path& path, Hit hit, const Surface& surface,
                                      const AnyMaterial& material) {
  return {path.throughput * albedo(material), surface.normal, Vec3{1, hit.distance, 0}};
}

/// Takes a guide's path on through a mirror or glass, and keeps their tint in its throughput. False
/// at any other surface, which leaves the path as it was.
template <class Kind>
RAYKILN_HD bool follow_specular(Path& path, const Surface& surface, const Kind& material) {
  if constexpr (Scatters<Kind> && !std::same_as<Kind, Lambertian>) {
    constexpr float sharp_pdf = 100;  // That of a lobe about six degrees wide.
    constexpr uint32_t deepest = 8;
    // The likeliest way. Guides that shared the colours' noise would pass it off as texture.
    Bounce bounce =
        sample_bounce(material, surface, path.ray.direction, path.interior, {{0.5F, 0.5F}, 0.5F});
    if (bounce.pdf > 0 && bounce.pdf < sharp_pdf) return false;
    Path next = path;
    next.throughput = Rgb::all(1);
    if (!follow(next, surface, bounce, deepest)) return false;
    next.throughput = path.throughput * lesser(bounce.weight * square(bounce.ior), Rgb::all(1));
    next.pdf = 0;
    path = next;
    return true;
  } else {
    return false;
  }
}

/// The sky's detail is to be kept, like a texture's.
RAYKILN_HD Rgb guide_from_sky(const SceneView& scene, const Path& path) {
  return lesser(light_from_sky(path, scene), path.throughput);
}

class SurfaceTracer {
 public:
  using Features = AllFeatures;

  static constexpr bool defers_shadows = false;

  RAYKILN_HD static Rgb escape(const SceneView& scene, Pass pass, const Path& path) {
    return pass == Pass::guides ? guide_from_sky(scene, path) : Rgb{};
  }

  template <class Sample>
  RAYKILN_HD static void shade(const SceneView& scene, Pass pass, Sample& sample) {
    const Shading<Features> shading = shading_at(scene, sample.path().query(), sample.hit());
    Path path = sample.path();
    const auto follows = [&](const auto& kind) {
      return follow_specular(path, shading.surface,
                             seen_from(path.interior, kind, shading.surface));
    };
    if (pass == Pass::guides && shading.material.visit(follows)) {
      sample.go_on(path, false);
    } else {
      sample.describe(describe_hit(path, sample.hit(), shading.surface, shading.material));
    }
  }
};

}  // namespace raykiln
