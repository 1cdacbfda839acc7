#include "host/backend/movable_particles.h"

#include <tbb/parallel_for.h>

namespace raykiln {
namespace {

static_assert(Shapes::tag_of<Sphere>() == 0);

template <class T>
void reorder(T* values, std::span<const uint32_t> order) {
  const std::vector<T> before(values, values + order.size());
  tbb::parallel_for(size_t{0}, order.size(), [&](size_t i) { values[i] = before[order[i]]; });
}

}  // namespace

MovableParticles::MovableParticles(uint32_t id, const Geometry& spheres,
                                   std::span<const size_t> hidden, const BvhCosts& costs,
                                   HostScene& flat)
    : id_(id), first_(flat.shapes.of<Sphere>().size()), costs_(costs) {
  costs_.allows_loose = false;
  std::ranges::copy(spheres.shapes.of<Sphere>(), std::back_inserter(flat.shapes.of<Sphere>()));
  std::ranges::copy(spheres.shape_materials.of<Sphere>(), &flat.primitive_materials[first_]);
  for (uint32_t source = 0; sources_.size() < spheres.shapes.of<Sphere>().size(); ++source) {
    if (!std::ranges::binary_search(hidden, source)) sources_.push_back(source);
  }
  build(flat);
}

void MovableParticles::move(std::span<const float> positions, Vec3d origin, HostScene& flat) {
  tbb::parallel_for(size_t{0}, size(), [&](size_t i) {
    const float* const xyz = &positions[size_t{3} * sources_[i]];
    flat.shapes.of<Sphere>()[first_ + i].center =
        (Vec3d{xyz[0], xyz[1], xyz[2]} - origin).as<float>();
  });
  build(flat);
}

void MovableParticles::build(HostScene& flat) {
  Sphere* const spheres = &flat.shapes.of<Sphere>()[first_];
  std::vector<BuildItem> items(size());
  tbb::parallel_for(size_t{0}, size(),
                    [&](size_t i) { items[i] = {bounds(spheres[i]), static_cast<uint32_t>(i)}; });
  tree_ = build_bvh(std::move(items), costs_);
  const std::vector<uint32_t> order = std::exchange(tree_.order, {});
  reorder(spheres, order);
  reorder(&flat.primitive_materials[first_], order);
  reorder(sources_.data(), order);
  for (Bvh::Node& node : tree_.nodes) {
    if (node.is_leaf()) node.first += static_cast<uint32_t>(first_);
  }
}

}  // namespace raykiln
