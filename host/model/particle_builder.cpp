#include "host/model/particle_builder.h"

#include <tbb/parallel_for.h>

#include <algorithm>

namespace raykiln {
namespace {

/// The median distance from some of the spheres to their nearest neighbours.
float typical_spacing(std::span<const Sphere> spheres) {
  std::array<float, 31> nearest2{};
  tbb::parallel_for(size_t{0}, nearest2.size(), [&](size_t i) {
    // Steps by the golden ratio do not fall in with the rows of a grid.
    const double share = std::fmod(static_cast<double>(i + 1) * std::numbers::phi, 1);
    const Vec3 center =
        spheres[static_cast<size_t>(share * static_cast<double>(spheres.size()))].center;
    float least = infinity;
    for (const Sphere& other : spheres) {
      const float distance2 = dot(other.center - center, other.center - center);
      if (distance2 < least && distance2 > 0) least = distance2;
    }
    nearest2[i] = least;
  });
  std::ranges::sort(nearest2);
  const float median = std::sqrt(nearest2[nearest2.size() / 2]);
  return median < infinity ? median : 1;
}

}  // namespace

ParticleBuilder::ParticleBuilder(SceneDescription& scene, std::optional<float> radius,
                                 size_t expected_count, LocalOrigin origin)
    : radius_(radius), plain_(scene.default_material()), origin_(origin) {
  geometry_.reserve<Sphere>(expected_count);
}

void ParticleBuilder::add(Vec3d position, std::optional<double> radius, std::optional<Rgb> color) {
  if (radius_) radius = *radius_;
  if (radius && !(*radius >= 0 && *radius <= limits::coordinate)) {
    throw InputError("expected a radius from 0 to {}, found {}", limits::coordinate, *radius);
  }
  if (radius && *radius < limits::smallest_length) return;
  lacks_radii_ = lacks_radii_ || !radius;
  geometry_.add(Sphere{origin_.localize(position), static_cast<float>(radius.value_or(0))},
                color ? MaterialId::matte(*color) : plain_);
}

Model ParticleBuilder::finish() {
  std::vector<Sphere>& spheres = geometry_.shapes.of<Sphere>();
  if (spheres.empty()) throw InputError("there are no particles to show");
  if (lacks_radii_) {
    // A little over half, so that a scanned surface closes up.
    const float radius =
        clamp(0.6F * typical_spacing(spheres), static_cast<float>(limits::smallest_length),
              static_cast<float>(limits::coordinate));
    for (Sphere& sphere : spheres) sphere.radius = sphere.radius > 0 ? sphere.radius : radius;
  }
  return Model::of(std::move(geometry_), origin_.get());
}

}  // namespace raykiln
