#pragma once

#include "physics/math/vector.h"
#include "physics/sampling/hash.h"
#include "physics/sampling/sobol.h"

namespace raykiln {

/// What a random number decides. Each purpose at each path vertex has a sequence of its own.
enum class Purpose : uint8_t {
  film,
  lens,
  direction,
  choice,
  roulette,
  which_light,
  on_light,
  time,
  flight,
  count
};

/// The random numbers of one sample of one pixel. They are addressed, not drawn in turn, so the
/// order in which a back end asks for them does not matter.
///
/// Any aligned run of 2^k samples is stratified, in each number and each pair from `draw_2d`. The
/// sequences are shuffled independently, so they do not correlate with one another.
class Sampler {
 public:
  Sampler() = default;
  RAYKILN_HD Sampler(uint32_t pixel_key, uint32_t sample)
      : pixel_key_(pixel_key), reversed_sample_(reverse_bits(sample)) {}

  /// Uniform in [0, 1)². The camera is vertex 0.
  [[nodiscard]] RAYKILN_HD Vec2 draw_2d(Purpose purpose, uint32_t vertex) const {
    const uint32_t shuffle = sequence_seed(purpose, vertex);
    const uint32_t index = reverse_bits(owen_scramble(reversed_sample_, shuffle));
    const uint32_t x_seed = stir(shuffle);
    return {to_unit_interval(owen_scramble(index, x_seed)),
            to_unit_interval(owen_scramble(sobol_second(index), stir(x_seed)))};
  }

  /// Uniform in [0, 1).
  [[nodiscard]] RAYKILN_HD float draw_1d(Purpose purpose, uint32_t vertex) const {
    return draw_2d(purpose, vertex).x;
  }

  /// The same sample of an independent set of sequences.
  [[nodiscard]] RAYKILN_HD Sampler branch(uint32_t name) const {
    Sampler other = *this;
    other.pixel_key_ = stir(pixel_key_ + name * golden_ratio);
    return other;
  }

 private:
  static constexpr uint32_t golden_ratio = 0x9e3779b9U;

  [[nodiscard]] RAYKILN_HD uint32_t sequence_seed(Purpose purpose, uint32_t vertex) const {
    const uint32_t sequence =
        vertex * static_cast<uint32_t>(Purpose::count) + static_cast<uint32_t>(purpose);
    return hash(pixel_key_ + sequence * golden_ratio);
  }

  uint32_t pixel_key_;
  uint32_t reversed_sample_;
};

}  // namespace raykiln
