#include "host/model/atlas.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>

namespace raykiln {
namespace {

/// The texels around a chart, which keep the filter from reaching its neighbours.
constexpr uint32_t chart_margin = 1;

Vec3d as_point(Vec2 uv) { return {uv.x, uv.y, 0}; }

double doubled_area(const Atlas::Corners& c) {
  return cross(as_point(c[1]) - as_point(c[0]), as_point(c[2]) - as_point(c[0])).z;
}

/// The triangle, moved and stretched to fill the unit square; or half of that if it has no area.
Atlas::Corners in_unit_square(Atlas::Corners corners) {
  const auto [left, right] = std::minmax({corners[0].x, corners[1].x, corners[2].x});
  const auto [bottom, top] = std::minmax({corners[0].y, corners[1].y, corners[2].y});
  for (Vec2& uv : corners) uv = {(uv.x - left) / (right - left), (uv.y - bottom) / (top - bottom)};
  return std::abs(doubled_area(corners)) > 1e-3 ? corners
                                                : Atlas::Corners{{{0, 0}, {1, 0}, {0, 1}}};
}

/// The map from a chart's unit square to a source's coordinates.
struct ChartMap {
  Vec3d origin, along_x, along_y;

  ChartMap(const Atlas::Corners& from, const Atlas::Corners& to) {
    const Vec3d b = as_point(from[1]) - as_point(from[0]);
    const Vec3d c = as_point(from[2]) - as_point(from[0]);
    const Vec3d to_b = as_point(to[1]) - as_point(to[0]);
    const Vec3d to_c = as_point(to[2]) - as_point(to[0]);
    along_x = (c.y * to_b - b.y * to_c) / doubled_area(from);
    along_y = (b.x * to_c - c.x * to_b) / doubled_area(from);
    origin = as_point(to[0]) - from[0].x * along_x - from[0].y * along_y;
  }

  Vec2 operator()(double x, double y) const {
    const Vec3 uv = (origin + x * along_x + y * along_y).as<float>();
    return {uv.x, uv.y};
  }
};

}  // namespace

Atlas::Atlas(size_t triangles, std::span<const Source> sources, const Source& leader)
    : charts_(triangles) {
  double needed = 0;
  for (size_t i = 0; i < triangles; ++i) {
    Chart& chart = charts_[i] = {in_unit_square(leader.corners_of(i)), {1, 1}};
    for (const Source& source : sources) {
      const ChartMap map(chart.shape, source.corners_of(i));
      const Vec3d texels{1.0 * source.image.width, 1.0 * source.image.height, 0};
      chart.texels = {std::max(chart.texels.x, static_cast<float>(length(map.along_x * texels))),
                      std::max(chart.texels.y, static_cast<float>(length(map.along_y * texels)))};
    }
    needed += double{chart.texels.x} * chart.texels.y;
  }
  // Redrawing blurs by a texel, which would show in images so small that their texels do.
  constexpr double fewest_texels = 1 << 19;
  constexpr double most_texels = 1 << 24;
  zoom_ = std::sqrt(std::clamp(needed, fewest_texels, most_texels) / needed);
  // Thin charts cannot shrink across, so they may take more than their share.
  const double least_area = square(1.0 + 2 * chart_margin) * static_cast<double>(triangles);
  while (static_cast<double>(area()) > 2 * most_texels + least_area) zoom_ *= 0.8;
  pack();
}

Size Atlas::inner_size(const Chart& chart) const {
  const auto side = [this](float texels) {
    constexpr double longest = 1 << 14;
    return static_cast<uint32_t>(std::ceil(std::min(zoom_ * texels, longest)));
  };
  return {side(chart.texels.x), side(chart.texels.y)};
}

Size Atlas::outer_size(const Chart& chart) const {
  const Size inner = inner_size(chart);
  return {inner.width + 2 * chart_margin, inner.height + 2 * chart_margin};
}

uint64_t Atlas::area() const {
  uint64_t sum = 0;
  for (const Chart& chart : charts_) sum += outer_size(chart).area();
  return sum;
}

/// In shelves, from the tallest chart down.
void Atlas::pack() {
  std::vector<size_t> order(charts_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t i) { return std::pair(-charts_[i].texels.y, i); });
  auto shelf_length = static_cast<uint32_t>(std::sqrt(area()));
  for (const Chart& chart : charts_) shelf_length = std::max(shelf_length, outer_size(chart).width);
  uint32_t x = 0;
  uint32_t y = 0;
  for (const size_t i : order) {
    const Size size = outer_size(charts_[i]);
    if (x + size.width > shelf_length) {
      x = 0;
      y = size_.height;
    }
    charts_[i].x = x;
    charts_[i].y = y;
    x += size.width;
    size_ = {std::max(size_.width, x), std::max(size_.height, y + size.height)};
  }
}

Atlas::Corners Atlas::corners_of(size_t triangle) const {
  const Chart& chart = charts_[triangle];
  const Size inner = inner_size(chart);
  Corners corners = chart.shape;
  for (Vec2& uv : corners) {
    uv = {
        static_cast<float>((chart.x + chart_margin + double{uv.x} * inner.width) / size_.width),
        static_cast<float>((chart.y + chart_margin + double{uv.y} * inner.height) / size_.height)};
  }
  return corners;
}

Raster Atlas::draw(const Source& source, const uint32_t* words) const {
  Raster raster = Raster::to_draw_on(size_);
  tbb::parallel_for(size_t{0}, charts_.size(), [&](size_t i) {
    const Chart& chart = charts_[i];
    const ChartMap map(chart.shape, source.corners_of(i));
    const Size inner = inner_size(chart);
    const Size outer = outer_size(chart);
    for (uint32_t y = 0; y < outer.height; ++y) {
      for (uint32_t x = 0; x < outer.width; ++x) {
        const Vec2 uv =
            map((x + 0.5 - chart_margin) / inner.width, (y + 0.5 - chart_margin) / inner.height);
        raster.draw(chart.x + x, size_.height - 1 - (chart.y + y), source.image.value(uv, words));
      }
    }
  });
  return raster;
}

}  // namespace raykiln
