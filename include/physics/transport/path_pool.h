#pragma once

#include <array>

#include "physics/transport/group_dealer.h"
#include "physics/transport/through_glass.h"

// The paths that a warp has in flight. They are in shared memory, where any lane can take any of
// them through its next step. Members are ordered so that they move 16 bytes at a time.

namespace raykiln {

/// A ray, and the nearest thing that it is known to meet.
struct alignas(16) RayAndHit {
  Ray ray;
  float distance;
  uint32_t primitive;
};

/// One sample in progress, in a scene with no instances and no lights to sample.
struct PathSlot {
  RayAndHit segment;
  Rgb throughput;
  uint32_t depth;  ///< Zero once the path has been absorbed.
  Rgb radiance;
  Interior interior;
  Sampler sampler;
  SampleId sample;

  [[nodiscard]] RAYKILN_HD RayQuery query(bool /*is_shadow*/) const { return path().query(); }

  [[nodiscard]] RAYKILN_HD Hit hit(bool /*is_shadow*/) const {
    return {segment.distance, segment.primitive};
  }

  RAYKILN_HD void set_hit(Hit hit) {
    segment.distance = hit.distance;
    segment.primitive = hit.primitive;
  }

  [[nodiscard]] RAYKILN_HD Path path() const {
    return {segment.ray, throughput, sampler, depth, {}, 0, interior};
  }

  RAYKILN_HD void keep(const Path& path) {
    segment.ray = path.ray;
    throughput = path.throughput;
    depth = path.depth;
    interior = path.interior;
  }
};

template <bool HasInstances>
struct LitPathSlot : PathSlot {
  Vec3 normal;
  float pdf;
  RayAndHit shadow;
  Rgb light;          ///< That the sample gains if the shadow ray gets through.
  uint32_t instance;  ///< Of the segment's hit.

  [[nodiscard]] RAYKILN_HD const RayAndHit& ray_and_hit(bool is_shadow) const {
    return is_shadow ? shadow : segment;
  }

  [[nodiscard]] RAYKILN_HD RayQuery query(bool is_shadow) const {
    const RayAndHit whole = ray_and_hit(is_shadow);  // In two loads, not one for each number.
    return {whole.ray, sampler, 2 * depth - (is_shadow ? 1 : 0)};
  }

  [[nodiscard]] RAYKILN_HD Hit hit(bool is_shadow) const {
    return {ray_and_hit(is_shadow).distance, ray_and_hit(is_shadow).primitive,
            HasInstances ? instance : Hit::none};
  }

  RAYKILN_HD void set_hit(Hit hit) {
    PathSlot::set_hit(hit);
    if (HasInstances) instance = hit.instance;
  }

  [[nodiscard]] RAYKILN_HD Path path() const {
    return {segment.ray, throughput, sampler, depth, normal, pdf, interior};
  }

  RAYKILN_HD void keep(const Path& path) {
    PathSlot::keep(path);
    normal = path.normal;
    pdf = path.pdf;
  }
};

struct GlassPathSlot : PathSlot {
  Scattering scattering;
  GlassShadow shadow;
  Hit shadow_hit;
  uint32_t instance;

  [[nodiscard]] RAYKILN_HD RayQuery query(bool is_shadow) const {
    return is_shadow ? shadow.path(sampler).query() : path().query();
  }

  [[nodiscard]] RAYKILN_HD Hit hit(bool is_shadow) const {
    return is_shadow ? shadow_hit : Hit{segment.distance, segment.primitive, instance};
  }

  RAYKILN_HD void set_hit(Hit hit) {
    PathSlot::set_hit(hit);
    instance = hit.instance;
  }

  RAYKILN_HD void keep(const Path& path) {
    PathSlot::keep(path);
    scattering = Scattering::of(path);
  }
};

// With an odd number of 16-byte pieces, neighbouring slots use different banks.
static_assert(sizeof(PathSlot) == 80 && sizeof(LitPathSlot<true>) == 144 &&
              sizeof(GlassPathSlot) == 208);

inline constexpr uint32_t max_pool_size = 96;

template <class Slot>
struct PathPool {
  /// Slots by their numbers, in the order in which they began to wait for a step.
  using Numbers = std::array<uint8_t, max_pool_size>;

  Numbers to_traverse, to_shade, to_regenerate;
  std::array<Slot, max_pool_size> slots;

  /// A GPU reserves room only for the slots in use.
  RAYKILN_HD static constexpr uint32_t bytes_for(uint32_t size) {
    return sizeof(PathPool) - (max_pool_size - size) * sizeof(Slot);
  }
};

/// The slots that wait for one step. The last in is the first out, so that paths that were started
/// or shaded together stay together. All lanes call these functions together.
template <IsWarp Warp>
class SlotQueue {
 public:
  RAYKILN_HD SlotQueue(Warp warp, uint8_t* numbers) : warp_(warp), numbers_(numbers) {}

  [[nodiscard]] RAYKILN_HD uint32_t size() const { return size_; }

  RAYKILN_HD void push_if(bool gives, uint32_t number) {
    const Rank rank = rank_among(warp_, gives);
    if (gives) numbers_[size_ + rank.index] = static_cast<uint8_t>(number);
    size_ += rank.count;
  }

  /// False for a lane that gets none.
  RAYKILN_HD bool pop_if(bool asks, uint32_t& number) {
    return pop(asks, rank_among(warp_, asks), number);
  }
  RAYKILN_HD bool pop(uint32_t& number) { return pop(true, {warp_.lane(), Warp::size}, number); }

 private:
  RAYKILN_HD bool pop(bool asks, Rank rank, uint32_t& number) {
    const bool gets = asks && rank.index < size_;
    if (gets) number = numbers_[size_ - 1 - rank.index];
    size_ -= std::min(size_, rank.count);
    return gets;
  }

  Warp warp_;
  uint8_t* numbers_;
  uint32_t size_ = 0;
};

}  // namespace raykiln
