#include "host/image/jpeg.h"

#include <array>
#include <cstdio>
#include <memory>

#include "host/image/image_memory.h"
#include "host/input/error.h"

// These need <cstdio> first, and the second needs the first.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

namespace raykiln {
namespace {

/// libjpeg asks only that its error handler not return, so an exception serves in place of longjmp.
[[noreturn]] void throw_jpeg_error(j_common_ptr jpeg) {
  std::array<char, JMSG_LENGTH_MAX> message{};
  jpeg->err->format_message(jpeg, message.data());
  throw InputError("JPEG error: {}", message.data());
}

/// The library only warns of lost data, and fills the gap with grey.
void on_jpeg_message(j_common_ptr jpeg, int level) {
  const int code = jpeg->err->msg_code;
  const bool harmless =
      code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR || code == JWRN_NOT_SEQUENTIAL;
  if (level < 0 && !harmless) throw_jpeg_error(jpeg);
}

}  // namespace

bool is_jpeg(std::string_view bytes) { return bytes.starts_with("\xFF\xD8"); }

Raster decode_jpeg(std::string_view bytes) {
  jpeg_error_mgr errors{};
  jpeg_decompress_struct jpeg{};
  jpeg.err = jpeg_std_error(&errors);
  errors.error_exit = throw_jpeg_error;
  errors.emit_message = on_jpeg_message;
  jpeg_create_decompress(&jpeg);
  const std::unique_ptr<jpeg_decompress_struct, decltype(&jpeg_destroy_decompress)> owner(
      &jpeg, jpeg_destroy_decompress);

  jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  jpeg_read_header(&jpeg, TRUE);
  if (jpeg.out_color_space == JCS_CMYK) throw InputError("this JPEG is CMYK; save it as RGB");
  require_memory_for({jpeg.image_width, jpeg.image_height}, bytes_per_8_bit_pixel);
  jpeg.out_color_space = JCS_RGB;
  jpeg_start_decompress(&jpeg);
  // Grown row by row, so that a header's claim alone allocates nothing.
  Raster raster{{jpeg.output_width, jpeg.output_height}, 255};
  std::vector<JSAMPLE> row(size_t{3} * jpeg.output_width);
  while (jpeg.output_scanline < jpeg.output_height) {
    JSAMPROW start = row.data();
    jpeg_read_scanlines(&jpeg, &start, 1);
    raster.integers.insert(raster.integers.end(), row.begin(), row.end());
  }
  jpeg_finish_decompress(&jpeg);
  return raster;
}

}  // namespace raykiln
