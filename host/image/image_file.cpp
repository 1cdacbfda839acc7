#include "host/image/image_file.h"

#include "host/image/exr.h"
#include "host/image/image_memory.h"
#include "host/image/jpeg.h"
#include "host/image/netpbm.h"
#include "host/image/png.h"
#include "host/image/stb.h"
#include "host/image/tiff.h"
#include "host/image/webp.h"
#include "host/input/error.h"

namespace raykiln {
namespace {

/// Hands out the rows of an image that was decoded in one go.
class WholeImageReader final : public RowReader {
 public:
  explicit WholeImageReader(Raster whole) : whole_(std::move(whole)) {
    size_ = whole_.size;
    max_value_ = whole_.max_value;
  }

 private:
  void append_rows(uint32_t first, uint32_t count, Raster& rows) override {
    if (count == size_.height) {
      rows = std::move(whole_);
      return;
    }
    const auto copy = [&](const auto& from, auto& to) {
      const auto row_length = std::ssize(from) / size_.height;
      to.assign(from.begin() + first * row_length, from.begin() + (first + count) * row_length);
    };
    copy(whole_.integers, rows.integers);
    copy(whole_.floats, rows.floats);
    copy(whole_.alpha, rows.alpha);
  }

  Raster whole_;
};

}  // namespace

std::optional<std::string_view> lacking_codec(std::string_view start) {
  struct Signature {
    std::string_view name, bytes;
    size_t offset = 0;
  };
  for (const auto& [name, bytes, offset] :
       {Signature{"KTX", "\xABKTX"}, Signature{"Basis", "sB"}, Signature{"DDS", "DDS "},
        Signature{"AVIF or HEIF", "ftyp", 4}, Signature{"GIF", "GIF8"}, Signature{"PSD", "8BPS"},
        Signature{"JPEG XL", "\xFF\x0A"}, Signature{"JPEG XL", "JXL ", 4}}) {
    if (start.substr(std::min(offset, start.size())).starts_with(bytes)) return name;
  }
  return std::nullopt;
}

std::unique_ptr<RowReader> make_row_reader(ByteSource& source) {
  source.seek(0);
  const std::string_view start = source.peek(image_signature_bytes);
  const auto whole = [&](auto decode) {
    return std::make_unique<WholeImageReader>(decode(source.take(source.size())));
  };
  if (is_png(start)) return make_png_reader(source);
  if (is_jpeg(start)) return whole(decode_jpeg);
  if (is_webp(start)) return whole(decode_webp);
  if (is_netpbm(start)) return make_netpbm_reader(source);
  if (is_exr(start)) return make_exr_reader(source);
  if (is_tiff(start)) return make_tiff_reader(source);
  if (is_for_stb(start)) return whole(decode_with_stb);
  throw InputError(
      "expected a PPM (P3, P6), PNG, JPEG, WebP, BMP, TGA, TIFF, colour PFM, HDR or EXR image");
}

Raster decode_raster(std::string_view bytes) {
  ByteSource source(bytes);
  const std::unique_ptr<RowReader> reader = make_row_reader(source);
  Raster raster{};
  reader->read(0, raster);  // This tells the depth.
  require_memory_for(reader->size(),
                     raster.max_value == 255 ? bytes_per_8_bit_pixel : bytes_per_deep_pixel);
  reader->read(reader->size().height, raster);
  return raster;
}

}  // namespace raykiln
