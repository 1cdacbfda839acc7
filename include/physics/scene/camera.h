#pragma once

#include "physics/geometry/box.h"
#include "physics/math/frame.h"
#include "physics/sampling/sampler.h"
#include "physics/sampling/warp.h"

namespace raykiln {

/// From the image's top left.
struct Pixel {
  uint32_t x, y;
};

/// Across the film, a perspective camera tilts its rays and an orthographic one shifts them. A thin
/// lens does both, so that they meet again on the plane in focus.
struct Camera {
  Vec3 position;
  Frame frame;  ///< Right, up and forward.

  Vec2 first_sample;  ///< Pixel (0, 0)'s lowest, leftmost sample, in pixels from the film's centre.
  float jitter;       ///< 1 to spread samples over the pixel, 0 to keep them on one point.

  float tilt_per_pixel;
  float shift_per_pixel;
  float lens_radius;
  float lens_tilt;  ///< The lens radius over the focus distance.

  [[nodiscard]] RAYKILN_HD Ray ray(Pixel pixel, const Sampler& sampler) const {
    const Vec3 film = on_film(pixel, sampler.draw_2d(Purpose::film, 0));
    Vec3 shift = shift_per_pixel * film;
    Vec3 tilt = tilt_per_pixel * film;
    if (lens_radius > 0) {
      const Vec2 disk = sample_disk(sampler.draw_2d(Purpose::lens, 0));
      shift += lens_radius * Vec3{disk.x, disk.y, 0};
      tilt += -lens_tilt * Vec3{disk.x, disk.y, 0};
    }
    return ray_from(shift, tilt);
  }

  /// Through the middles of the pixel and the lens.
  [[nodiscard]] RAYKILN_HD Ray middle_ray(Pixel pixel) const {
    const Vec3 film = on_film(pixel, {0.5F, 0.5F});
    return ray_from(shift_per_pixel * film, tilt_per_pixel * film);
  }

  /// The farthest that any ray of a pixel is from its middle ray, at the depths that a box spans.
  [[nodiscard]] RAYKILN_HD float spread_within(const CenteredBox& box) const {
    const Vec3 offset = box.center - position;
    const float depth = dot(offset, frame.z);
    const float half_depth = dot(box.reach, abs(frame.z));
    const float of_lens = std::abs(lens_radius - lens_tilt * depth) + lens_tilt * half_depth;
    // Half a pixel's diagonal, and the rounding of a place on the widest film.
    const float of_film =
        0.9F * (shift_per_pixel + tilt_per_pixel * (std::abs(depth) + half_depth));
    const float of_rounding =
        32 * roundoff * max_component(abs(position) + abs(offset) + box.reach);
    return 1.001F * of_lens + of_film + of_rounding;
  }

 private:
  /// In pixels from the film's centre.
  [[nodiscard]] RAYKILN_HD Vec3 on_film(Pixel pixel, Vec2 within) const {
    return {first_sample.x + as_float(pixel.x) + jitter * within.x,
            first_sample.y - as_float(pixel.y) + jitter * within.y, 0};
  }

  [[nodiscard]] RAYKILN_HD Ray ray_from(Vec3 shift, Vec3 tilt) const {
    return {position + (shift.x * frame.x + shift.y * frame.y),
            normalize(frame.to_world({tilt.x, tilt.y, 1}))};
  }

  /// Through a signed integer, which every vector unit converts in one step.
  RAYKILN_HD static float as_float(uint32_t coordinate) {
    return static_cast<float>(static_cast<int32_t>(coordinate));
  }
};

}  // namespace raykiln
