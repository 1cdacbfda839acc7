#pragma once

#include "host/bvh/build.h"
#include "host/scene/host_scene.h"

namespace raykiln {

/// A run of a flat scene's spheres with a tree of its own. It remembers the order of its source.
class MovableParticles {
 public:
  /// Appends the spheres to `flat`. `hidden` lists the source's particles that have none.
  MovableParticles(uint32_t id, const Geometry& spheres, std::span<const size_t> hidden,
                   const BvhCosts& costs, HostScene& flat);

  /// `positions` holds x, y and z of each of the source's particles, and `origin` is the scene's.
  void move(std::span<const float> positions, Vec3d origin, HostScene& flat);

  [[nodiscard]] uint32_t id() const { return id_; }
  [[nodiscard]] const Bvh& tree() const { return tree_; }

  // Spheres have the first numbers, so these count both spheres and primitives.
  [[nodiscard]] size_t first() const { return first_; }
  [[nodiscard]] size_t size() const { return sources_.size(); }

 private:
  void build(HostScene& flat);

  uint32_t id_;
  size_t first_;
  BvhCosts costs_;
  std::vector<uint32_t> sources_;  // Each sphere's place in the source.
  Bvh tree_;
};

}  // namespace raykiln
