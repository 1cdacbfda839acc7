#pragma once

#include "host/model/local_origin.h"
#include "host/model/model.h"

namespace raykiln {

/// Turns a file's points into spheres.
class ParticleBuilder {
 public:
  ParticleBuilder(const ModelRequest& request, size_t expected_count);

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
