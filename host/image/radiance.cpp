#include <stb/stb_image.h>

#include <cstring>
#include <memory>

#include "host/error.h"
#include "host/image/hdr.h"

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
    if (count > 0) return static_cast<int>(count);
    source.ran_out = true;
    *data = '\xff';  // A run that uses up the row, where a zero would be retried for ever.
    return 1;
  }

  static constexpr stbi_io_callbacks callbacks{
      read, [](void*, int) {},
      [](void* user) { return static_cast<Source*>(user)->ran_out ? 1 : 0; }};
};

}  // namespace

bool is_radiance(std::string_view bytes) { return bytes.starts_with("#?R"); }

Raster decode_radiance(std::string_view bytes) {
  int width = 0;
  int height = 0;
  Source source{bytes};
  if (stbi_info_from_callbacks(&Source::callbacks, &source, &width, &height, nullptr) == 0 ||
      width < 1 || height < 1) {
    throw InputError("expected a Radiance header with FORMAT=32-bit_rle_rgbe, and -Y before +X");
  }
  const Size size{static_cast<uint32_t>(width), static_cast<uint32_t>(height)};
  constexpr uint64_t most_pixels_per_byte = 16;
  if (size.area() > most_pixels_per_byte * bytes.size()) throw InputError("the file is cut short");

  source = {bytes};
  const std::unique_ptr<float, decltype(&stbi_image_free)> pixels(
      stbi_loadf_from_callbacks(&Source::callbacks, &source, &width, &height, nullptr, 3),
      stbi_image_free);
  if (source.ran_out) throw InputError("the file is cut short");
  if (!pixels) throw InputError("Radiance HDR error: {}", stbi_failure_reason());
  Raster raster{.size = size, .floats = std::vector<Rgb>(size.area())};
  std::memcpy(raster.floats.data(), pixels.get(), sizeof(Rgb) * size.area());
  return raster;
}

}  // namespace raykiln
