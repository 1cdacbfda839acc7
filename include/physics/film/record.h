#pragma once

#include <cstring>

#include "physics/math/packed_color.h"
#include "physics/transport/sums.h"
#include "raykiln/layers.h"

// A record is all that the film holds of one pixel. Checkpoints store this layout.

namespace raykiln {

/// For bytes that lie on a multiple of four.
template <class T>
RAYKILN_HD T load_from(const char* bytes) {
  T value;
  std::memcpy(&value, __builtin_assume_aligned(bytes, 4), sizeof value);
  return value;
}

template <class T>
RAYKILN_HD void store_at(char* bytes, const T& value) {
  std::memcpy(__builtin_assume_aligned(bytes, 4), &value, sizeof value);
}

/// Three numbers that are summed over a pixel's samples.
enum class FilmPlane : uint8_t {
  light,
  albedo,
  normal,
  outline,  ///< 1 and the distance if the camera's ray hits anything, then 0.
};

/// The first surface that is no mirror or glass, as a mean over a pixel's first samples.
struct Guides {
  static constexpr uint32_t samples = 64;

  PackedColor albedo, normal;

  RAYKILN_HD static Guides of(Rgb albedo, Vec3 normal) {
    const Vec3 shifted = 0.5F * normal + Vec3::all(0.5F);
    return {PackedColor::of(albedo), PackedColor::of(shifted * shifted)};
  }

  [[nodiscard]] Vec3 unpacked_normal() const {
    const Vec3 squares = normal.unpack();
    return 2.0F * Vec3{std::sqrt(squares.x), std::sqrt(squares.y), std::sqrt(squares.z)} -
           Vec3::all(1);
  }
};

/// Enough to compare a pixel's later samples with its earlier ones. Each of those parts is
/// stratified much as the whole is, so they tell its variance, which a sum of squares would
/// overstate many times.
struct Statistics {
  uint32_t samples;
  float recent;    ///< Red plus green plus blue, of the samples from the last power of two on.
  float previous;  ///< Of those from the power of two before.
  Guides guides;

  RAYKILN_HD void add(const GroupSum& group, uint32_t first_sample) {
    if (is_power_of_two(first_sample)) previous = recent;
    recent = group.recent() + (is_power_of_two(first_sample) ? 0 : recent);
  }

  /// Zero on average, and its square estimates the variance of the mean's red plus green plus blue.
  [[nodiscard]] RAYKILN_HD float deviation(Vec3d sum) const {
    if (samples < 2) return 0;
    uint32_t earlier = 1;
    while (2 * earlier < samples) earlier *= 2;
    const bool is_lopsided = samples > samples_per_group && samples - earlier < earlier / 2;
    const double count = samples - (is_lopsided ? earlier / 2 : earlier);
    const double later = double{recent} + (is_lopsided ? previous : 0);
    return static_cast<float>((later - (sum.x + sum.y + sum.z) * count / samples) /
                              std::sqrt(count * (samples - count)));
  }
};

/// Where the parts of a record lie. Each plane has a sum of its whole groups. A record with
/// `Statistics` may also have each plane's unfinished group, so that any count can be continued.
struct RecordLayout {
  Layers layers{};
  bool has_statistics = false;
  bool has_open_groups = false;

  [[nodiscard]] RAYKILN_HD bool has(FilmPlane plane) const {
    return index_of(plane) < planes_before(static_cast<uint32_t>(plane) + 1);
  }
  [[nodiscard]] RAYKILN_HD uint32_t planes() const { return planes_before(4); }

  [[nodiscard]] RAYKILN_HD size_t sum(FilmPlane plane) const {
    return index_of(plane) * sizeof(Vec3d);
  }
  [[nodiscard]] RAYKILN_HD size_t statistics() const { return planes() * sizeof(Vec3d); }
  [[nodiscard]] RAYKILN_HD size_t open_group(FilmPlane plane) const {
    return statistics() + sizeof(Statistics) + index_of(plane) * sizeof(GroupSum);
  }

  [[nodiscard]] RAYKILN_HD size_t bytes() const {
    return statistics() + (has_statistics ? sizeof(Statistics) : 0) +
           (has_open_groups ? planes() * sizeof(GroupSum) : 0);
  }

 private:
  [[nodiscard]] RAYKILN_HD uint32_t index_of(FilmPlane plane) const {
    return planes_before(static_cast<uint32_t>(plane));
  }
  [[nodiscard]] RAYKILN_HD uint32_t planes_before(uint32_t place) const {
    return (place > 0 ? 1 : 0) + (place > 1 && layers.albedo ? 1 : 0) +
           (place > 2 && layers.normal ? 1 : 0) +
           (place > 3 && (layers.alpha || layers.depth) ? 1 : 0);
  }
};

}  // namespace raykiln
