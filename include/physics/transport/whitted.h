#pragma once

#include <array>

#include "physics/transport/direct_light.h"

// The steps of Whitted's ray tracing with Phong's shading: hard shadows, and both of glass's rays.
// Each ray of a sample's tree is a `Path`.

namespace raykiln {

/// What a hit shows whether or not any lamp reaches it.
template <class AnyMaterial>
RAYKILN_HD Rgb unlit_color(const Path& path, const Surface& surface, const AnyMaterial& material,
                           const PhongTerms& look, Rgb ambient_light) {
  return light_from_surface(path, surface, material) +
         path.throughput * ambient_light * look.ambient;
}

/// One lamp's diffuse and specular light.
template <class Source>
RAYKILN_HD Connection connect_to_lamp(const Path& path, const Surface& surface,
                                      const PhongTerms& look, const Source& source, Rgb specular) {
  RayQuery query = shadow_query(path, surface);
  Incidence incidence = source.incidence_at(query.origin);
  query.direction = incidence.direction;
  const float facing = dot(surface.normal, incidence.direction);
  // R·V, by the symmetry of a mirror.
  const float alignment =
      clamp(dot(reflect(path.ray.direction, surface.normal), incidence.direction), 0, 1);
  const float highlight = unit_power(alignment, look.shininess);
  Rgb color = facing * source.intensity * look.diffuse + highlight * specular * look.specular;
  return {
      query, {incidence.distance}, path.throughput * color * (facing > 0 ? incidence.falloff : 0)};
}

/// A ray that waits its turn.
struct Branch {
  Ray ray;
  Rgb weight;
  uint32_t depth;
};

/// The mirrored and the refracted ray.
struct Fork {
  Branch heavier, lighter;
};

RAYKILN_HD Fork fork_at(const Path& path, const Surface& surface, const PhongTerms& look,
                        uint32_t max_depth) {
  const auto branch = [&](bool refracts) {
    Vec3 direction =
        normalize(choose(refracts, look.refraction, reflect(path.ray.direction, surface.normal)));
    const float goes_on = path.depth < max_depth && surface.allows(direction) ? 1 : 0;
    return Branch{
        surface.leave(direction),
        goes_on * path.throughput * choose(refracts, Rgb::all(look.refracted), look.mirrored),
        path.depth + 1};
  };
  const bool mostly_refracts = look.refracted > max_component(look.mirrored);
  return {branch(mostly_refracts), branch(!mostly_refracts)};
}

/// The lighter ray of a fork goes on top and is traced first. It has at most half the weight, so
/// each branch left waiting stands for a halving, and those are few.
class BranchStack {
 public:
  [[nodiscard]] RAYKILN_HD bool empty() const { return size_ == 0; }

  RAYKILN_HD void push(const Fork& fork) {
    push(fork.heavier);
    push(fork.lighter);
  }

  RAYKILN_HD Path pop(const Sampler& sampler) {
    const Branch& branch = branches_[--size_];
    return {branch.ray, branch.weight, sampler, branch.depth, {}, 0};
  }

 private:
  static constexpr int halvings = 12;

  RAYKILN_HD void push(const Branch& branch) {
    if (max_component(branch.weight) >= 1.0F / (1 << halvings) && size_ < branches_.size())
      branches_[size_++] = branch;
  }

  uint32_t size_ = 0;
  std::array<Branch, halvings + 1> branches_;
};

}  // namespace raykiln
