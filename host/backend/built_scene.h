#pragma once

#include "host/backend/movable_particles.h"
#include "host/bvh/forest.h"

namespace raykiln {

/// A flat scene, and what it takes to change it between renders. Back ends share it.
struct BuiltScene : HostScene {
  /// Those that moved last come last, so that the others' trees stay where they are.
  std::vector<MovableParticles> movable;
  bool has_headlamp = false;  ///< Whitted's default light, which shines along the view.
  std::optional<Forest<BvhLink>> kernel_forest;  ///< If it has the kernel's nodes.

  // What has changed since the back ends last caught up.
  size_t first_stale = 0;  ///< Among the movable particles.
  size_t first_new_node = 0;

  [[nodiscard]] std::vector<const Bvh*> movable_trees() const;

  void move(uint32_t id, std::span<const float> positions, Vec3d origin);

  /// Whether that changed anything.
  bool aim_headlamp(const Camera& camera);

  void replant_for_kernel();
};

}  // namespace raykiln
