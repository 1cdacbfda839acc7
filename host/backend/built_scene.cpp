#include "host/backend/built_scene.h"

#include "host/backend/kernel_trees.h"

namespace raykiln {

std::vector<const Bvh*> BuiltScene::movable_trees() const {
  std::vector<const Bvh*> trees;
  trees.reserve(movable.size());
  for (const MovableParticles& particles : movable) trees.push_back(&particles.tree());
  return trees;
}

void BuiltScene::move(uint32_t id, std::span<const float> positions, Vec3d origin) {
  const auto found = std::ranges::find(movable, id, &MovableParticles::id);
  first_stale = std::min<size_t>(first_stale, found - movable.begin());
  std::rotate(found, found + 1, movable.end());
  movable.back().move(positions, origin, *this);
}

bool BuiltScene::aim_headlamp(const Camera& camera) {
  if (!has_headlamp) return false;
  lamps.resize(1);
  lamps.front() = {DirectionalLight{Rgb::all(1), camera.frame.z}, {}, Rgb::all(1)};
  return true;
}

void BuiltScene::replant_for_kernel() {
  first_new_node = nodes.size();
  if (!kernel_forest || movable.empty()) return;
  const auto [box, root] =
      kernel_forest->replant(KernelLayout{nodes}, movable_trees(), first_stale);
  constants.root = root;
  constants.root_box = CenteredBox::enclosing(box);
  first_new_node = kernel_forest->kept_size(first_stale).nodes;
}

}  // namespace raykiln
