#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "host/file/output_file.h"
#include "host/image/display.h"
#include "host/image/image.h"
#include "physics/film/pixel_type.h"

namespace raykiln {

class Encoder;

enum class ImageFormat : uint8_t { ppm, ascii_ppm, png, pfm, exr, tiff };

/// All that a file's header needs.
struct ImageSpec {
  ImageFormat format;
  Size size;
  Layers layers{};
  Transfer transfer = Transfer::srgb;  ///< The curve that bytes have been through.

  /// In the format that the extension names; streams get PPM. Throws `InputError` for an unknown
  /// extension, or a format that cannot hold the size or the layers.
  static ImageSpec for_path(const std::filesystem::path& path, Size size, Layers layers = {},
                            Transfer transfer = Transfer::srgb, bool ascii = false);

  [[nodiscard]] PixelType pixel_type() const {
    return {format == ImageFormat::pfm || format == ImageFormat::exr, layers};
  }

  [[nodiscard]] size_t row_bytes() const { return size_t{size.width} * pixel_type().bytes(); }

  /// The disk space that the file is sure to take: 0 for a compressed format.
  [[nodiscard]] uint64_t least_bytes() const;
};

/// An image on its way to a file. Pixels are gathered into bands of rows and encoded on the current
/// TBB arena, so memory does not grow with the height. The file's bytes depend on the pixels alone.
class ImageWriter {
 public:
  /// Checks the path and the disk's space before any pixel exists. With `band_rows` 0, a band has
  /// about 16 MiB. It is rounded up to whole runs of the rows that are compressed together.
  ImageWriter(const std::filesystem::path& path, const ImageSpec& spec, uint32_t band_rows = 0);
  ImageWriter(const ImageWriter&) = delete;
  ImageWriter& operator=(const ImageWriter&) = delete;
  ~ImageWriter();

  /// Any number of the next pixels, by rows from the top left, in `spec.pixel_type()`.
  void write(std::string_view pixels);

  /// Until this returns, an earlier file of the same name is untouched.
  void commit();

 private:
  OutputFile file_;
  std::unique_ptr<Encoder> encoder_;
  size_t band_bytes_;
  uint64_t bytes_to_come_;
  std::string band_;
};

}  // namespace raykiln
