#include "host/model/particle_builder.h"

#include <algorithm>

#include "host/model/spacing.h"

namespace raykiln {

ParticleBuilder::ParticleBuilder(SceneDescription& scene, std::optional<float> radius,
                                 size_t expected_count, LocalOrigin origin)
    : radius_(radius),
      plain_(scene.default_material()),
      origin_(origin),
      voters_wanted_(origin.is_chosen() ? 0 : 1000) {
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
  if (voters_wanted_ == 0) return;
  first_positions_.push_back(position);
  if (position != Vec3d{} && --voters_wanted_ == 0) settle_origin();
}

/// The first point may be a stray, or a scanner's 0 0 0 for a miss. The median of many is neither.
void ParticleBuilder::settle_origin() {
  std::vector<Vec3d> voters = first_positions_;
  std::erase(voters, Vec3d{});
  if (voters.empty()) return;
  const auto median = voters.begin() + (std::ssize(voters) - 1) / 2;
  std::ranges::nth_element(voters, median, {}, [](Vec3d p) { return length(p); });
  origin_ = {};
  origin_.localize(*median);
  for (size_t i = 0; i < first_positions_.size(); ++i)
    geometry_.shapes.of<Sphere>()[i].center = origin_.localize(first_positions_[i]);
  first_positions_ = {};
}

void ParticleBuilder::set_color(size_t index, Rgb color) {
  geometry_.shape_materials.of<Sphere>()[index] = MaterialId::matte(color);
}

void ParticleBuilder::suggest_radius(size_t index, double radius) {
  float& own = geometry_.shapes.of<Sphere>()[index].radius;
  if (own == 0) own = static_cast<float>(radius);
  if (radius > 0) return;
  own = -1;
  has_hidden_ = true;
}

void ParticleBuilder::remove_hidden() {
  std::vector<Sphere>& spheres = geometry_.shapes.of<Sphere>();
  std::vector<MaterialId>& materials = geometry_.shape_materials.of<Sphere>();
  size_t kept = 0;
  for (size_t i = 0; i < spheres.size(); ++i) {
    if (spheres[i].radius >= 0) materials[kept++] = materials[i];
  }
  materials.resize(kept);
  std::erase_if(spheres, [](const Sphere& sphere) { return sphere.radius < 0; });
}

Model ParticleBuilder::finish(float share_of_spacing) {
  settle_origin();
  if (has_hidden_) remove_hidden();
  std::vector<Sphere>& spheres = geometry_.shapes.of<Sphere>();
  if (spheres.empty()) throw InputError("there are no particles to show");
  if (lacks_radii_ && std::ranges::find(spheres, 0.0F, &Sphere::radius) != spheres.end()) {
    const float radius =
        clamp(share_of_spacing * typical_spacing(spheres),
              static_cast<float>(limits::smallest_length), static_cast<float>(limits::coordinate));
    for (Sphere& sphere : spheres) sphere.radius = sphere.radius > 0 ? sphere.radius : radius;
  }
  return Model::of(std::move(geometry_), origin_.get());
}

}  // namespace raykiln
