#pragma once

#include "raykiln/scene/queries.h"
#include "raykiln/scene/shading.h"
#include "raykiln/transport/launch.h"
#include "raykiln/transport/path.h"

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
  RAYKILN_HD void start(const Path& path, Pass pass) {
    probe_ = path.probe();
    pass_ = pass;
  }

  RAYKILN_HD bool advance(const SceneView& scene, Vec3& value, GroupSum& tally) const {
    tally.count_ray();
    if (const Hit hit = closest_hit(scene, probe_); hit.found()) {
      const auto [surface, material] = shading_at(scene, probe_, hit);
      value = describe_hit(pass_, hit, surface, material);
    }
    return false;
  }

 private:
  Probe probe_{};
  Pass pass_{};
};

}  // namespace raykiln
