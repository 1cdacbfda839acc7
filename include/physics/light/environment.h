#pragma once

#include <algorithm>

#include "physics/light/light_sample.h"
#include "physics/math/elementary.h"
#include "physics/texture/image.h"

namespace raykiln {

/// A latitude-longitude map: its top row is +y, its centre -z, and +x is right of the centre.
struct EnvironmentMap {
  ImageTexture image;
  Rgb scale{1, 1, 1};
  float turn = 0;  ///< About y, in whole turns.

  [[nodiscard]] RAYKILN_HD bool exists() const { return image.width > 0; }

  [[nodiscard]] RAYKILN_HD Vec2 uv_of(Vec3 direction) const {
    const float u = 0.5F + turn + angle_of(direction.x, -direction.z) / (2 * pi);
    return {u - std::floor(u),
            angle_of(std::sqrt(square(direction.x) + square(direction.z)), -direction.y) / pi};
  }

  [[nodiscard]] RAYKILN_HD Vec3 direction_of(Vec2 uv) const {
    const float half_turns = 2 * (uv.x - turn - 0.5F);
    const float ring = sin_pi(uv.y);
    return {ring * sin_pi(half_turns), -cos_pi(uv.y), -ring * cos_pi(half_turns)};
  }

  [[nodiscard]] RAYKILN_HD Rgb radiance(Vec3 direction, const uint32_t* words) const {
    return scale * image.value(uv_of(direction), words);
  }
};

/// Samples a map by a table over a grid of cells: running sums from 0 to 1 over the rows, from the
/// bottom, and then over each row's cells.
struct EnvironmentLight {
  EnvironmentMap map;
  uint64_t first_word;
  uint32_t columns, rows;

  [[nodiscard]] RAYKILN_HD LightSample sample(Vec2 u, const uint32_t* words) const {
    const Step row = find(words + first_word, rows, u.y);
    const Step column = find(sums_of_row(row.index, words), columns, u.x);
    const Vec2 uv{column.position, row.position};
    const Vec3 direction = map.direction_of(uv);
    const float pdf = per_solid_angle(row.probability * column.probability, direction);
    return {direction, infinity, map.scale * map.image.value(uv, words) * (1 / pdf), pdf,
            Hit::none};
  }

  [[nodiscard]] RAYKILN_HD float pdf(Vec3 direction, const uint32_t* words) const {
    const Vec2 uv = map.uv_of(direction);
    const auto cell = [](float share, uint32_t count) {
      return std::min(static_cast<uint32_t>(share * static_cast<float>(count)), count - 1);
    };
    const uint32_t row = cell(uv.y, rows);
    return per_solid_angle(probability(words + first_word, row) *
                               probability(sums_of_row(row, words), cell(uv.x, columns)),
                           direction);
  }

 private:
  struct Step {
    uint32_t index;
    float position;  ///< In [0, 1] over all the steps.
    float probability;
  };

  RAYKILN_HD static float probability(const uint32_t* sums, uint32_t index) {
    return std::bit_cast<float>(sums[index + 1]) - std::bit_cast<float>(sums[index]);
  }

  RAYKILN_HD static Step find(const uint32_t* sums, uint32_t count, float u) {
    uint32_t index = 0;
    for (uint32_t span = count; span > 1; span -= span / 2) {
      index += std::bit_cast<float>(sums[index + span / 2]) <= u ? span / 2 : 0;
    }
    const float within = (u - std::bit_cast<float>(sums[index])) / probability(sums, index);
    return {index, (static_cast<float>(index) + within) / static_cast<float>(count),
            probability(sums, index)};
  }

  [[nodiscard]] RAYKILN_HD const uint32_t* sums_of_row(uint32_t row, const uint32_t* words) const {
    return words + first_word + rows + 1 + uint64_t{row} * (columns + 1);
  }

  [[nodiscard]] RAYKILN_HD float per_solid_angle(float cell_probability, Vec3 direction) const {
    const float ring = greater(std::sqrt(square(direction.x) + square(direction.z)), roundoff);
    return cell_probability * static_cast<float>(columns * rows) / (2 * pi * pi * ring);
  }
};

}  // namespace raykiln
