#include "host/light/sky_table.h"

#include <tbb/parallel_for.h>

#include <bit>
#include <numeric>
#include <span>
#include <utility>

namespace raykiln {
namespace {

/// Appends running sums from 0 to 1, and returns the total.
double append_sums(std::span<const float> weights, std::vector<uint32_t>& words) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  double sum = 0;
  words.push_back(0);
  for (const float weight : weights) {
    sum += weight;
    words.push_back(std::bit_cast<uint32_t>(static_cast<float>(total > 0 ? sum / total : 1)));
  }
  return total;
}

}  // namespace

std::optional<SkyTable> build_sky_table(const EnvironmentMap& map, std::vector<uint32_t>& words) {
  const uint32_t columns = map.image.width;
  const uint32_t rows = map.image.height;
  const auto ring = [rows](size_t row) {
    return std::sin(pi * (static_cast<float>(row) + 0.5F) / static_cast<float>(rows));
  };
  // At a cell's corners the filter blends in its neighbours, whose light spills into it.
  std::vector<float> weights(size_t{columns} * rows);
  tbb::parallel_for(0U, rows, [&](uint32_t row) {
    const auto edge = [&](uint32_t column) {
      const float u = static_cast<float>(column) / static_cast<float>(columns);
      const auto at = [&](uint32_t y) {
        return dot(
            map.image.value({u, static_cast<float>(y) / static_cast<float>(rows)}, words.data()),
            Rgb::all(1.0F / 12));
      };
      return at(row) + at(row + 1);
    };
    float left = edge(0);
    for (uint32_t column = 0; column < columns; ++column) {
      const float right = edge(column + 1);
      weights[size_t{row} * columns + column] = std::exchange(left, right) + right;
    }
  });
  double mean = 0;
  double area = 0;
  for (uint32_t row = 0; row < rows; ++row) {
    mean += ring(row) * std::accumulate(&weights[size_t{row} * columns],
                                        &weights[size_t{row} * columns] + columns, 0.0);
    area += double{ring(row)} * columns;
  }
  const auto floor = static_cast<float>(1.001 * mean / area);

  std::vector<uint32_t> cell_sums;
  std::vector<float> row_weights(rows);
  for (uint32_t row = 0; row < rows; ++row) {
    const std::span cells = std::span(weights).subspan(size_t{row} * columns, columns);
    for (float& weight : cells) weight = std::max(weight - floor, 0.0F);
    row_weights[row] = static_cast<float>(ring(row) * append_sums(cells, cell_sums) / area);
  }
  const uint64_t first_word = words.size();
  const double excess = append_sums(row_weights, words);
  if (excess == 0 || map.scale == Rgb{}) return std::nullopt;
  words.insert(words.end(), cell_sums.begin(), cell_sums.end());
  return SkyTable{{map, first_word, columns, rows},
                  4 * std::numbers::pi * excess * max_component(map.scale)};
}

}  // namespace raykiln
