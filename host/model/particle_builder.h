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

  // For what a reader knows only later. Hidden particles have no index.
  [[nodiscard]] size_t size() const { return geometry_.shapes.of<Sphere>().size(); }
  void set_color(size_t index, Rgb color);
  /// For a particle that has none. Zero hides it in any case.
  void suggest_radius(size_t index, double radius);

  // Radii as shares of the spacing: a scanned surface closes up, and a simulation's beads do not.
  static constexpr float overlapping = 0.6F;
  static constexpr float apart = 0.45F;

  /// Throws `InputError` if there are none.
  Model finish(float share_of_spacing = overlapping);

 private:
  void settle_origin();
  void remove_hidden();

  std::optional<float> radius_;
  MaterialId plain_;
  LocalOrigin origin_;
  size_t voters_wanted_;  // For the origin.
  std::vector<Vec3d> first_positions_;
  Geometry geometry_;
  bool lacks_radii_ = false;
  bool has_hidden_ = false;
};

}  // namespace raykiln
