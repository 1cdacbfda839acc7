#include "host/output/band_denoiser.h"

#include <tbb/parallel_for.h>

#include "host/backend/backend.h"
#include "host/output/denoise_tile.h"
#include "host/system/stopwatch.h"

namespace raykiln {
namespace {

constexpr uint32_t margin = Denoiser::reach;

/// Rows of a band, and columns of a tile, without their margins. Larger ones waste less time on
/// margins, and take more memory.
Size tile_step(Size image) {
  constexpr uint32_t band_pixels = 12 << 20;
  const uint32_t rows = std::clamp(band_pixels / image.width, 2 * margin, 768U);
  return {1024, rows / Denoiser::alignment * Denoiser::alignment};
}

/// The end of the part that begins here. A last part that would be mostly margin joins it.
uint32_t end_of_part(uint32_t begin, uint32_t step, uint32_t length) {
  return length - begin <= step + 2 * margin ? length : begin + step;
}

Rect with_margins(Rect core, Size image) {
  const uint32_t x = core.x - std::min(core.x, margin);
  const uint32_t y = core.y - std::min(core.y, margin);
  return {x, y, std::min(core.x + core.width + margin, image.width) - x,
          std::min(core.y + core.height + margin, image.height) - y};
}

}  // namespace

BandDenoiser::BandDenoiser(Denoiser& denoiser, const FilmFormat& format, Size size,
                           std::function<void()> poll)
    : denoiser_(denoiser), format_(format), size_(size), poll_(std::move(poll)) {}

double BandDenoiser::seconds_for(Size size, Denoiser& denoiser) {
  const Size trial{std::min(size.width, 256U), std::min(size.height, 192U)};
  std::vector<DevelopedPixel> pixels(trial.area());
  denoise_tile(denoiser, trial, 1, pixels);  // The first call sets the network up.
  const Stopwatch watch;
  denoise_tile(denoiser, trial, 1, pixels);
  const auto overlapped = [](uint32_t length, uint32_t step) {
    const uint32_t seams = length / (step + margin);
    return length + 2.0 * margin * seams;
  };
  const Size step = tile_step(size);
  return watch.seconds() * overlapped(size.width, step.width) *
         overlapped(size.height, step.height) / static_cast<double>(trial.area());
}

uint64_t BandDenoiser::skip_whole_bands(uint64_t pixel) {
  while (top_ < size_.height) {
    const uint32_t bottom = end_of_part(top_, tile_step(size_).height, size_.height);
    if (uint64_t{bottom} * size_.width > pixel) break;
    top_ = bottom;
  }
  return done_ = uint64_t{top_} * size_.width;
}

uint64_t BandDenoiser::first_needed() const {
  return uint64_t{top_ == size_.height ? top_ : top_ - std::min(top_, margin)} * size_.width;
}

void BandDenoiser::push(FilmSpan span, const std::function<void(const FilmSpan&)>& write) {
  const SpanHead last = held_.emplace_back(std::move(span));
  while (top_ < size_.height) {
    const uint32_t bottom = end_of_part(top_, tile_step(size_).height, size_.height);
    if (last.end() < uint64_t{std::min(bottom + margin, size_.height)} * size_.width) return;
    FilmSpan band(
        {uint64_t{top_} * size_.width, uint64_t{bottom - top_} * size_.width, last.samples, 1},
        denoise_band(bottom));
    while (band.pixels > max_span_pixels) {
      FilmSpan rest = band.split_at(band.first + max_span_pixels);
      write(std::exchange(band, std::move(rest)));
    }
    write(band);
    top_ = bottom;
    while (!held_.empty() && held_.front().end() <= first_needed()) held_.pop_front();
  }
}

std::vector<DevelopedPixel> BandDenoiser::gather(Rect tile) const {
  const PixelType type = format_.finished_type();
  std::vector<DevelopedPixel> pixels(tile.area());
  tbb::parallel_for(0U, tile.height, [&](uint32_t y) {
    uint64_t pixel = uint64_t{tile.y + y} * size_.width + tile.x;
    auto span = std::ranges::upper_bound(held_, pixel, {}, &FilmSpan::end);
    for (uint32_t x = 0; x < tile.width; ++x, ++pixel) {
      if (pixel == span->end()) ++span;
      pixels[size_t{y} * tile.width + x] =
          DevelopedPixel::load(&span->bytes()[(pixel - span->first) * type.bytes()], type);
    }
  });
  return pixels;
}

std::string BandDenoiser::denoise_band(uint32_t bottom) {
  const PixelType type = format_.type;
  const ToneCurve curve = format_.display.curve();
  std::string band(size_t{bottom - top_} * size_.width * type.bytes(), 0);
  for (uint32_t left = 0; left < size_.width;) {
    poll_();
    const Stopwatch watch;
    const uint32_t right = end_of_part(left, tile_step(size_).width, size_.width);
    const Rect core{left, top_, right - left, bottom - top_};
    const Rect tile = with_margins(core, size_);
    std::vector<DevelopedPixel> pixels = gather(tile);
    const uint64_t before = done_;
    denoise_tile(denoiser_, {tile.width, tile.height}, curve.gain, pixels, [&](double share) {
      done_ = before + static_cast<uint64_t>(share * static_cast<double>(core.area()));
      poll_();
    });
    tbb::parallel_for(top_, bottom, [&](uint32_t y) {
      for (uint32_t x = left; x < right; ++x) {
        pixels[size_t{y - tile.y} * tile.width + x - tile.x].store(
            &band[(size_t{y - top_} * size_.width + x) * type.bytes()], type, curve);
      }
    });
    done_ = before + core.area();
    seconds_ += watch.seconds();
    left = right;
  }
  return band;
}

}  // namespace raykiln
