#pragma once

#include <functional>
#include <memory>
#include <span>

#include "host/image/image.h"

namespace raykiln {

/// Intel's Open Image Denoise. Its library is loaded on first use, so that raykiln runs without it.
class Denoiser {
 public:
  /// Its network sees this far from a pixel, and works on a grid of `alignment` pixels. Tiles that
  /// keep to the grid and overlap by this much therefore have no seams.
  static constexpr uint32_t reach = 96, alignment = 16;

  struct Pixel {
    Rgb color, albedo;
    Vec3 normal;
  };

  /// Throws `MachineError`, with the command that installs the library, if it is missing.
  explicit Denoiser(bool may_use_gpu);
  Denoiser(const Denoiser&) = delete;
  Denoiser& operator=(const Denoiser&) = delete;
  ~Denoiser();

  /// The colours must be exposed, so that 1 is about white. Meanwhile `poll` hears what share is
  /// done, on this thread, and may throw.
  std::vector<Rgb> filter(Size size, std::span<const Pixel> pixels,
                          const std::function<void(double)>& poll);

 private:
  struct Handles;

  std::unique_ptr<Handles> handles_;
};

}  // namespace raykiln
