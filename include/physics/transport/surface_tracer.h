#pragma once

#include "physics/scene/shading.h"
#include "physics/transport/direct_light.h"
#include "physics/transport/launch.h"

namespace raykiln {

/// What a camera ray's hit adds to a pass other than `Pass::light`.
template <class AnyMaterial>
RAYKILN_HD Vec3 describe_hit(Pass pass, Hit hit, const Surface& surface,
                             const AnyMaterial& material) {
  if (pass == Pass::albedo) return albedo(material);
  return pass == Pass::normal ? surface.normal : Vec3{1, hit.distance, 0};
}

/// Follows a sample's camera ray alone. Its random numbers are addressed, so it meets just what the
/// sample's path met first, and the other tracers need carry nothing for it.
class SurfaceTracer {
 public:
  using Features = AllFeatures;

  static constexpr bool defers_shadows = false;

  RAYKILN_HD static Rgb escape(const SceneView& /*scene*/, const Path& /*path*/) { return {}; }

  template <class Sample>
  RAYKILN_HD static void shade(const SceneView& scene, Pass pass, Sample& sample) {
    const auto [surface, material] = shading_at(scene, sample.path().query(), sample.hit());
    sample.add(describe_hit(pass, sample.hit(), surface, material));
  }
};

}  // namespace raykiln
