#pragma once

#include "host/image/write_linear.h"

namespace raykiln::test {

/// In the format that the extension names; bytes are sRGB.
inline void write_image(const std::filesystem::path& path, const Image& image) {
  const ImageSpec spec = ImageSpec::for_path(path, image.size);
  ImageWriter writer(path, spec);
  write_linear(writer, spec, image.pixels);
  writer.commit();
}

}  // namespace raykiln::test
