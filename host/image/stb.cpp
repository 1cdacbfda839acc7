#include "host/image/stb.h"

#include <stb/stb_image.h>

#include <cstring>
#include <memory>

#include "host/image/image_memory.h"
#include "host/input/error.h"

namespace raykiln {
namespace {

/// stb takes a file that ends early for one that goes on in zeros, so its reads are watched.
struct Source {
  std::string_view rest;
  bool ran_out = false;

  static int read(void* user, char* data, int size) {
    Source& source = *static_cast<Source*>(user);
    const size_t count = source.rest.copy(data, static_cast<size_t>(size));
    source.rest.remove_prefix(count);
    if (count > 0 || size == 0) return static_cast<int>(count);
    source.ran_out = true;
    *data = '\xff';  // A run that uses up the row, where a zero would be retried for ever.
    return 1;
  }

  static void skip(void* user, int count) {
    std::string_view& rest = static_cast<Source*>(user)->rest;
    rest.remove_prefix(std::min(static_cast<size_t>(count), rest.size()));
  }

  static int at_end(void* user) { return static_cast<Source*>(user)->ran_out ? 1 : 0; }
};

constexpr stbi_io_callbacks callbacks{Source::read, Source::skip, Source::at_end};

bool is_radiance(std::string_view bytes) { return bytes.starts_with("#?R"); }

bool is_tga(std::string_view bytes) {
  return bytes.size() > 18 && (bytes[1] == 0 || bytes[1] == 1) && (bytes[2] & ~0b1011) == 0 &&
         (bytes[2] & 3) != 0;
}

template <class Sample>
auto load(Sample* (*loader)(const stbi_io_callbacks*, void*, int*, int*, int*, int),
          std::string_view bytes, int channels) {
  Source source{bytes};
  int unused = 0;
  std::unique_ptr<Sample, decltype(&stbi_image_free)> samples(
      loader(&callbacks, &source, &unused, &unused, nullptr, channels), stbi_image_free);
  if (source.ran_out) throw InputError("the file is cut short");
  if (!samples) throw InputError("the image is corrupt: {}", stbi_failure_reason());
  return samples;
}

}  // namespace

bool is_for_stb(std::string_view bytes) {
  return is_radiance(bytes) || bytes.starts_with("BM") || is_tga(bytes);
}

Raster decode_with_stb(std::string_view bytes) {
  int width = 0;
  int height = 0;
  int channels = 0;
  Source source{bytes};
  if (stbi_info_from_callbacks(&callbacks, &source, &width, &height, &channels) == 0 || width < 1 ||
      height == 0) {
    throw InputError("the header is corrupt, or of a variant that raykiln cannot read");
  }
  // A BMP that runs from the top has a negative height.
  const Size size{static_cast<uint32_t>(width), static_cast<uint32_t>(std::abs(int64_t{height}))};
  constexpr uint64_t most_pixels_per_byte = 64;
  if (size.area() > most_pixels_per_byte * bytes.size()) throw InputError("the file is cut short");
  require_memory_for(size, is_radiance(bytes) ? bytes_per_deep_pixel : bytes_per_8_bit_pixel);

  if (is_radiance(bytes)) {
    const auto floats = load(stbi_loadf_from_callbacks, bytes, 3);
    Raster raster{.size = size, .floats = std::vector<Rgb>(size.area())};
    std::memcpy(raster.floats.data(), floats.get(), sizeof(Rgb) * size.area());
    return raster;
  }
  const bool has_alpha = channels % 2 == 0;
  const auto samples = load(stbi_load_from_callbacks, bytes, has_alpha ? 4 : 3);
  Raster raster{size, 255};
  raster.append_samples(
      {reinterpret_cast<const char*>(samples.get()), size.area() * (has_alpha ? 4 : 3)}, has_alpha);
  return raster;
}

}  // namespace raykiln
