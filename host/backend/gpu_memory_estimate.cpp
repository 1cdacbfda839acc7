#include "host/backend/gpu_memory_estimate.h"

#include "host/backend/flatten.h"
#include "host/backend/kernel_trees.h"
#include "host/input/limits.h"

namespace raykiln {

GpuMemoryEstimate::GpuMemoryEstimate(const SceneDescription& scene, const Tuning& tuning)
    : scene_(scene), tuning_(tuning) {
  const auto bytes = [](const auto&... arrays) { return (std::span(arrays).size_bytes() + ...); };
  uint64_t known =
      bytes(scene.details, scene.materials, scene.textures, scene.image_words, scene.lamps);
  uint64_t primitives = 0;
  const auto add = [&](const Geometry& geometry) {
    Shapes::for_each([&]<class Shape>() {
      known += bytes(geometry.shapes.of<Shape>(), geometry.shape_materials.of<Shape>());
    });
    primitives += geometry.size();
  };
  add(scene);
  std::ranges::for_each(scene.prototypes, add);

  const bool glows = std::ranges::any_of(scene.materials, [](const Material& material) {
    return emitter(material).radiance.color != Rgb{};
  });
  const uint64_t lights =
      scene.lamps.size() + (glows ? std::min<uint64_t>(scene.size(), limits::sampled_lights) : 0);
  const uint64_t sky_table = scene.environment.exists() ? 2 * bytes(scene.image_words) : 0;
  least_ = known + tuning.buffer_bytes(scene.image);
  without_nodes_ = least_ + primitives * sizeof(uint32_t) +
                   lights * (sizeof(Light) + 2 * sizeof(LightNode)) + sky_table;
  most_nodes_ = primitives;
}

uint64_t GpuMemoryEstimate::most() const {
  return without_nodes_ + most_nodes_ * sizeof(BvhNode) + most_gpu_stack_bytes;
}

uint64_t GpuMemoryEstimate::measured() const {
  const BvhCosts costs = kernel_costs(scene_, tuning_);
  std::vector<BvhNode> nodes;
  append_tree(build_tree(scene_, costs), nodes);
  for (const Prototype& prototype : scene_.prototypes)
    append_tree(build_tree(prototype, costs), nodes);
  return without_nodes_ + std::span(nodes).size_bytes();
}

}  // namespace raykiln
