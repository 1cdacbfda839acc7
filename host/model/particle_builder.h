#pragma once

#include "host/model/local_origin.h"
#include "host/model/model.h"

namespace raykiln {

/// Turns points into spheres.
class ParticleBuilder {
 public:
  /// `radius` is for every particle, in place of its own.
  ParticleBuilder(SceneDescription& scene, std::optional<float> radius, size_t expected_count,
                  LocalOrigin origin = {});

  /// Those with no radius get one from their spacing. A radius of zero hides a particle.
  void add(Vec3d position, std::optional<double> radius, std::optional<Rgb> color);

  /// Throws `InputError` if there are none.
  Model finish();

 private:
  std::optional<float> radius_;
  MaterialId plain_;
  LocalOrigin origin_;
  Geometry geometry_;
  bool lacks_radii_ = false;
};

}  // namespace raykiln
