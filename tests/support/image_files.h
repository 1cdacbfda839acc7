#pragma once

#include "host/file/read_file.h"
#include "host/image/image_file.h"
#include "host/image/write_linear.h"
#include "host/input/error.h"

namespace raykiln::test {

/// In the format that the extension names; bytes are sRGB.
inline void write_image(const std::filesystem::path& path, const Image& image) {
  const ImageSpec spec = ImageSpec::for_path(path, image.size);
  ImageWriter writer(path, spec);
  write_linear(writer, spec, image.pixels);
  writer.commit();
}

/// In linear values, with integer files read as sRGB.
inline Image read_image(const std::filesystem::path& path) {
  const std::string bytes = read_file(path);
  return naming_file(path, [&] { return decode_raster(bytes).to_image(); });
}

}  // namespace raykiln::test
