#pragma once

#include "raykiln/geometry/bvh.h"

namespace raykiln {

/// Four children in the bytes of a `BvhNode`'s two, so that a ray makes about half as many
/// dependent loads. Their boxes are rounded outwards to a grid of 256 steps (Ylitie, Karras and
/// Laine 2017).
struct alignas(16) PackedNode {
  static constexpr int width = 4;

  Vec3 origin, step;
  Vector3<uint32_t> centers, reaches;  ///< In steps: one byte for each child.
  std::array<BvhLink, width> links;    ///< None where there is no child.

  [[nodiscard]] RAYKILN_HD CenteredBox box_on_grid(int child) const {
    const auto bytes_of = [child](Vector3<uint32_t> words) {
      const auto byte = [child](uint32_t word) {
        return static_cast<float>(word >> 8 * child & 255);
      };
      return Vec3{byte(words.x), byte(words.y), byte(words.z)};
    };
    return {bytes_of(centers), bytes_of(reaches)};
  }
};
static_assert(sizeof(PackedNode) == 64);

/// The nearest child that the ray enters, with the others left on the stack; or else the stack's
/// top.
RAYKILN_HD inline BvhLink descend(const PackedNode node, const SlabRay& ray, float max_distance,
                                  LinkStack& stack) {
  struct Child {
    float entry;
    BvhLink link;
  };
  const SlabRay on_grid{node.step * ray.slope, node.origin * ray.slope + ray.intercept};
  const auto child = [&](int index) {
    const Overlap inside = overlap(node.box_on_grid(index), on_grid, max_distance);
    const BvhLink link = node.links[static_cast<size_t>(index)];
    return Child{inside.exists() && !link.is_none() ? inside.entry : infinity, link};
  };
  const auto order = [](Child& near, Child& far) {
    const Child first = near;
    const bool swaps = far.entry < near.entry;
    near = swaps ? far : near;
    far = swaps ? first : far;
  };
  // Named, so that they stay in registers.
  Child a = child(0);
  Child b = child(1);
  Child c = child(2);
  Child d = child(3);
  order(a, b);
  order(c, d);
  order(a, c);
  order(b, d);
  order(b, c);
  if (d.entry < infinity) stack.push(d.link);
  if (c.entry < infinity) stack.push(c.link);
  if (b.entry < infinity) stack.push(b.link);
  return a.entry < infinity ? a.link : stack.pop();
}

/// How the kernel walks the world's tree. Only a GPU can tell the fastest.
struct Walk {
  enum class Nodes : uint8_t { binary, packed };

  Nodes nodes = Nodes::binary;
  StackPlace stack = StackPlace::local;

  bool operator==(const Walk&) const = default;
};

}  // namespace raykiln
