#pragma once

#include <algorithm>

#include "physics/math/matrix.h"

namespace raykiln {

/// A transform that keeps lines straight. The default changes nothing.
struct Affine {
  Mat3d linear;
  Vec3d offset{};

  [[nodiscard]] Vec3d operator()(Vec3d point) const { return linear * point + offset; }

  /// This one, and after it `next`.
  [[nodiscard]] Affine then(const Affine& next) const {
    return {next.linear * linear, next(offset)};
  }

  /// Keeps a normal on its side of the surface, even through a mirror, but not at its length.
  [[nodiscard]] Mat3d for_normals() const { return linear.inverse().transposed(); }

  [[nodiscard]] bool is_invertible() const {
    return std::abs(linear.determinant()) >
           1e-12 * length(linear.x) * length(linear.y) * length(linear.z);
  }

  /// Whether it does more to directions than stretch the axes.
  [[nodiscard]] bool turns() const {
    return normalize(linear.x) != Vec3d{1, 0, 0} || normalize(linear.y) != Vec3d{0, 1, 0} ||
           normalize(linear.z) != Vec3d{0, 0, 1};
  }

  [[nodiscard]] bool is_identity() const {
    return !turns() && linear * Vec3d::all(1) == Vec3d::all(1) && offset == Vec3d{};
  }

  static Affine scale(Vec3d factors) {
    return {{{factors.x, 0, 0}, {0, factors.y, 0}, {0, 0, factors.z}}};
  }

  /// By the right-hand rule about a unit axis.
  static Affine rotation(Vec3d axis, double degrees) {
    // Quarter turns are exact, so that a turned wall stays on a checker's grid.
    const double radians = std::remainder(degrees, 360) * std::numbers::pi / 180;
    const auto snapped = [](double value) { return std::abs(value) < 1e-15 ? 0 : value; };
    const double sine = snapped(std::sin(radians));
    const double cosine = snapped(std::cos(radians));
    const auto turned = [&](Vec3d v) {
      return cosine * v + sine * cross(axis, v) + (1 - cosine) * dot(axis, v) * axis;
    };
    return {Mat3d{turned({1, 0, 0}), turned({0, 1, 0}), turned({0, 0, 1})}.transposed()};
  }
};

/// A bound on how much the matrix can lengthen a vector, exact for a scale before or after a turn.
inline double greatest_stretch(const Mat3d& m) {
  const auto largest_row_sum = [](const Mat3d& square) {
    const Vec3d sums = abs(square) * Vec3d::all(1);
    return std::max({sums.x, sums.y, sums.z});
  };
  return std::sqrt(
      std::min(largest_row_sum(m * m.transposed()), largest_row_sum(m.transposed() * m)));
}

}  // namespace raykiln
