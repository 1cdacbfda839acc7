#pragma once

#include "host/output/denoiser.h"
#include "physics/film/develop.h"

namespace raykiln {

/// Replaces the pixels' colours. `gain` is the exposure's. `poll` hears what share is done, and may
/// throw.
void denoise_tile(
    Denoiser& denoiser, Size size, float gain, std::span<DevelopedPixel> pixels,
    const std::function<void(double)>& poll = [](double) {});

}  // namespace raykiln
