#pragma once

#include "physics/math/elementary.h"
#include "physics/math/vector.h"

namespace raykiln {

/// The directions from the origin to a rectangle in the plane z = height > 0.
///
/// They are sampled uniformly by solid angle (after Ureña, Fajardo and King 2013), or by area where
/// the solid angle is small: there the two are alike, and the former would cancel.
class RectangleView {
 public:
  RAYKILN_HD RectangleView(Vec2 low, Vec2 high, float height) {
    // Lengths appear to the fourth power, so they are brought near 1.
    const float scale = 1 / greater(max_component(abs(Vec3{low.x, low.y, height})),
                                    max_component(abs(Vec3{high.x, high.y, 0})));
    low_ = {scale * low.x, scale * low.y};
    high_ = {scale * high.x, scale * high.y};
    height_ = scale * height;
    first_strip_ = strip_to(low_.x);
    solid_angle_ = strip_to(high_.x) - first_strip_;
  }

  /// A unit direction.
  [[nodiscard]] RAYKILN_HD Vec3 sample(Vec2 u) const {
    const float x =
        is_large() ? end_of_strip(first_strip_ + u.x * solid_angle_) : lerp(low_.x, high_.x, u.x);
    // Along the line at x, solid angle is uniform in the sine of the elevation.
    const float reach2 = square(x) + square(height_);
    const float sine = lerp(sine_to(low_.y, reach2), sine_to(high_.y, reach2), u.y);
    const float y = is_large() ? sine * std::sqrt(reach2 / greater(1 - square(sine), roundoff))
                               : lerp(low_.y, high_.y, u.y);
    return normalize(Vec3{x, clamp(y, low_.y, high_.y), height_});
  }

  /// Per unit solid angle, for a direction to the rectangle with this z.
  [[nodiscard]] RAYKILN_HD float pdf(float z) const {
    const float area = (high_.x - low_.x) * (high_.y - low_.y);
    const float per_solid_angle = 1 / (is_large() ? solid_angle_ : area * z * square(z / height_));
    return height_ > 1e-15F ? per_solid_angle : 0;
  }

 private:
  RAYKILN_HD static float sine_to(float y, float reach2) {
    return y / std::sqrt(square(y) + reach2);
  }

  [[nodiscard]] RAYKILN_HD bool is_large() const { return solid_angle_ > 0.01F; }

  /// The signed solid angle of the part of the rectangle's row between 0 and x.
  [[nodiscard]] RAYKILN_HD float strip_to(float x) const {
    const float reach2 = square(x) + square(height_);
    const float to_low = std::sqrt(reach2 + square(low_.y));
    const float to_high = std::sqrt(reach2 + square(high_.y));
    return angle_of(x * height_ * (high_.y * to_low - low_.y * to_high),
                    square(height_) * to_low * to_high + square(x) * low_.y * high_.y);
  }

  /// The inverse of `strip_to`. With s the sine of x's bearing, and a and b those of the row's
  /// edges, a strip is asin(s·b) - asin(s·a), whence s² = sin² / (a² + b² - 2·a·b·cos).
  [[nodiscard]] RAYKILN_HD float end_of_strip(float strip) const {
    const float a = sine_to(low_.y, square(height_));
    const float b = sine_to(high_.y, square(height_));
    const float sin_half = 2 * small_sin(strip / 4) * small_cos(strip / 4);
    const float cos_half = 1 - 2 * square(small_sin(strip / 4));
    const float sine = 2 * sin_half * cos_half;
    const float cotangent2 = square(b - a) + 4 * a * b * square(sin_half) - square(sine);
    return clamp(height_ * sine / std::sqrt(greater(cotangent2, 1e-30F)), low_.x, high_.x);
  }

  Vec2 low_, high_;
  float height_;
  float first_strip_;
  float solid_angle_;
};

}  // namespace raykiln
