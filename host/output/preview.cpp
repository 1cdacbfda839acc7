#include "host/output/preview.h"

#include <tbb/parallel_for.h>

namespace raykiln {
namespace {

ImageSpec preview_spec(const std::filesystem::path& path, Size frame, const FilmFormat& format) {
  if (OutputFile::is_stream(path))
    throw InputError("--preview: expected a file, which can be replaced, found {}", path.string());
  const double scale = std::min({1.0, 1000.0 / frame.width, 4000.0 / frame.height});
  const auto side = [scale](uint32_t full) {
    return std::max(static_cast<uint32_t>(std::lround(full * scale)), 1U);
  };
  ImageSpec spec = ImageSpec::for_path(path, {side(frame.width), side(frame.height)}, {},
                                       format.display.transfer);
  spec.layers.alpha = format.type.layers.alpha && spec.format != ImageFormat::ppm &&
                      spec.format != ImageFormat::pfm;
  return spec;
}

/// The one of `count` equal parts of `length` that a place lies in.
uint32_t part_of(uint64_t place, uint32_t length, uint32_t count) {
  return static_cast<uint32_t>(place * count / length);
}

}  // namespace

Preview::Preview(std::filesystem::path path, Size frame, const FilmFormat& format,
                 std::function<void(const std::string&)> say)
    : path_(std::move(path)),
      frame_(frame),
      say_(std::move(say)),
      curve_(format.display.curve()),
      spec_(preview_spec(path_, frame, format)),
      image_(spec_.size.area()) {
  rows_.fill(std::vector<Color>(spec_.size.width));
  for (size_t byte = 0; byte < linear_.size(); ++byte)
    linear_[byte] = to_linear(static_cast<float>(byte) / 255, spec_.transfer);
  const OutputFile trial(path_);
}

Preview::Color Preview::color_of(const char* pixel, PixelType type) const {
  if (type.is_float) {
    const DevelopedPixel found = DevelopedPixel::load(pixel, type);
    return {found.alpha * lesser(curve_.tone_mapped(found.straight(found.color)), Rgb::all(1)),
            found.alpha, 1};
  }
  const auto channel = [&](size_t i) { return static_cast<uint8_t>(pixel[i]); };
  const float alpha = type.layers.alpha ? static_cast<float>(channel(3)) / 255 : 1;
  return {alpha * Rgb{linear_[channel(0)], linear_[channel(1)], linear_[channel(2)]}, alpha, 1};
}

void Preview::show_look(Size size, std::string_view pixels, PixelType type) {
  const uint32_t width = spec_.size.width;
  const uint32_t height = spec_.size.height;
  tbb::parallel_for(size_t{0}, image_.size(), [&](size_t i) {
    const size_t source = size_t{part_of(i / width, height, size.height)} * size.width +
                          part_of(i % width, width, size.width);
    image_[i] = color_of(&pixels[source * type.bytes()], type);
  });
}

void Preview::show(const FilmSpan& pixels, PixelType type) {
  const auto [width, height] = spec_.size;
  // Sixteen of a poster's pixels are enough for one of these.
  const uint32_t step = std::max(std::min(frame_.width / width, frame_.height / height) / 4, 1U);
  std::vector<Color>& sums = rows_[type.has_guides ? 1 : 0];
  for (uint64_t y = pixels.first / frame_.width; y * frame_.width < pixels.end(); ++y) {
    const uint64_t start = y * frame_.width;
    const uint64_t end = std::min<uint64_t>(pixels.end() - start, frame_.width);
    const uint64_t first = std::max(pixels.first, start) - start;
    for (uint64_t x = divide_rounding_up<uint64_t>(first, step) * step; y % step == 0 && x < end;
         x += step) {
      const Color found =
          color_of(&pixels.bytes()[(start + x - pixels.first) * type.bytes()], type);
      Color& sum = sums[part_of(x, frame_.width, width)];
      sum = {sum.color + found.color, sum.alpha + found.alpha, sum.weight + 1};
    }
    const uint32_t row = part_of(y, frame_.height, height);
    if (end < frame_.width || part_of(y + 1, frame_.height, height) == row) continue;
    std::ranges::copy(sums, &image_[size_t{row} * width]);
    std::ranges::fill(sums, Color{});
    has_changed_ = true;
  }
}

void Preview::write() {
  since_written_ = {};
  has_changed_ = false;
  const PixelType type = spec_.pixel_type();
  const ToneCurve curve = Display{spec_.transfer}.curve();
  std::string bytes(image_.size() * type.bytes(), 0);
  tbb::parallel_for(size_t{0}, image_.size(), [&](size_t i) {
    const auto [color, alpha, weight] = image_[i];
    DevelopedPixel{color / weight, alpha / weight}.store(&bytes[i * type.bytes()], type, curve);
  });
  try {
    ImageWriter writer(path_, spec_);
    writer.write(bytes);
    writer.commit();
  } catch (const Error& error) {
    if (!std::exchange(has_failed_, true))
      say_(fmt::format("The preview is out of date: {}", error.what()));
  }
  seconds_to_write_ = since_written_.seconds();
}

void Preview::write_if_due() {
  if (has_changed_ && since_written_.seconds() > std::max(2.0, 50 * seconds_to_write_)) write();
}

}  // namespace raykiln
