#pragma once

#include "raykiln/geometry/ray.h"
#include "raykiln/math/frame.h"
#include "raykiln/sampling/sampler.h"
#include "raykiln/sampling/warp.h"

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
    const Vec2 within = sampler.draw_2d(Purpose::film, 0);
    const Vec3 film{first_sample.x + as_float(pixel.x) + jitter * within.x,
                    first_sample.y - as_float(pixel.y) + jitter * within.y, 0};
    Vec3 shift = shift_per_pixel * film;
    Vec3 tilt = tilt_per_pixel * film;
    if (lens_radius > 0) {
      const Vec2 disk = sample_disk(sampler.draw_2d(Purpose::lens, 0));
      shift += lens_radius * Vec3{disk.x, disk.y, 0};
      tilt += -lens_tilt * Vec3{disk.x, disk.y, 0};
    }
    return {position + (shift.x * frame.x + shift.y * frame.y),
            normalize(frame.to_world({tilt.x, tilt.y, 1}))};
  }

 private:
  /// Through a signed integer, which every vector unit converts in one step.
  RAYKILN_HD static float as_float(uint32_t coordinate) {
    return static_cast<float>(static_cast<int32_t>(coordinate));
  }
};

}  // namespace raykiln
