#pragma once

#include <filesystem>
#include <memory>

#include "host/image/encoder.h"
#include "host/image/raster.h"

namespace raykiln {

enum class PpmStyle : uint8_t { binary, ascii };

/// An image on its way to a file, in the format that the extension names. Streams get PPM.
class ImageWriter {
 public:
  /// Checks the path, the format and the disk's space before any pixel exists.
  ImageWriter(const std::filesystem::path& path, Size size, const Display& display,
              PpmStyle style = PpmStyle::binary);

  /// The next whole rows, from the top.
  void write_rows(std::span<const Rgb> pixels) { encoder_->write_rows(pixels); }

  /// Until this returns, an earlier file of the same name is untouched.
  void commit();

 private:
  OutputFile file_;
  std::unique_ptr<Encoder> encoder_;
};

/// PPM, PNG, JPEG, BMP, TGA, PFM, HDR or EXR, told apart by content. Throws `InputError`.
Raster decode_raster(std::string_view bytes);
Raster read_raster(const std::filesystem::path& path);

/// The same in linear values, with integer files read as sRGB.
inline Image read_image(const std::filesystem::path& path) { return read_raster(path).to_image(); }

}  // namespace raykiln
