#include <zlib.h>

#include <array>
#include <cstdlib>

#include "host/image/deflate.h"
#include "host/image/encode_runs.h"
#include "host/image/png.h"
#include "host/image/png_codec.h"
#include "host/input/error.h"

// libpng compresses on one thread, so it only frames the chunks here. As in pigz, runs of rows are
// deflated apart and joined into one zlib stream (RFC 1950).

namespace raykiln {
namespace {

/// The PNG specification's predictor (section 9.4), without branches so that its loop vectorises.
uint8_t paeth(uint8_t left, uint8_t above, uint8_t corner) {
  const auto distance = [](int difference) { return static_cast<int16_t>(std::abs(difference)); };
  const int16_t to_left = distance(above - corner);
  const int16_t to_above = distance(left - corner);
  const int16_t to_corner = distance(left + above - 2 * corner);
  const uint8_t nearer_above = to_above <= to_corner ? above : corner;
  return to_left <= std::min(to_above, to_corner) ? left : nearer_above;
}

void append_filtered(std::string& filtered, const char* row, const char* above, size_t row_bytes,
                     size_t pixel_bytes) {
  filtered.push_back(PNG_FILTER_VALUE_PAETH);
  filtered.append(row, row_bytes);
  char* const residuals = &filtered[filtered.size() - row_bytes];
  for (size_t i = 0; i < pixel_bytes; ++i) residuals[i] = static_cast<char>(row[i] - above[i]);
#pragma omp simd
  for (size_t i = pixel_bytes; i < row_bytes; ++i) {
    residuals[i] =
        static_cast<char>(row[i] - paeth(row[i - pixel_bytes], above[i], above[i - pixel_bytes]));
  }
}

class PngEncoder final : public Encoder {
 public:
  PngEncoder(OutputFile& file, const ImageSpec& spec)
      : Encoder(file, spec), last_row_(spec.row_bytes(), 0) {
    png_set_write_fn(codec_.png, &file, write_bytes, [](png_structp) {});
    png_set_IHDR(codec_.png, codec_.info, spec.size.width, spec.size.height, 8,
                 spec.layers.alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    // Other curves go untagged, so that viewers show the same picture as from a PPM.
    if (spec.transfer == Transfer::srgb) {
      png_set_sRGB(codec_.png, codec_.info, PNG_sRGB_INTENT_PERCEPTUAL);
    }
    png_write_info(codec_.png, codec_.info);
    constexpr std::string_view zlib_header = "\x78\x01";
    write_chunk("IDAT", zlib_header);
  }

  void write_rows(std::string_view rows) override {
    const size_t row_bytes = spec_.row_bytes();
    encode_runs(
        rows, run_bytes(),
        [&](std::string_view run) {
          return compress(run,
                          run.data() == rows.data() ? last_row_.data() : run.data() - row_bytes);
        },
        [this](const Run& run) {
          write_chunk("IDAT", run.deflated);
          checksum_ = adler32_combine(checksum_, run.checksum, run.filtered_bytes);
        });
    last_row_ = rows.substr(rows.size() - row_bytes);
  }

  void finish() override {
    // An empty last block, then the checksum.
    std::array<png_byte, 6> ending{3, 0};
    png_save_uint_32(&ending[2], static_cast<png_uint_32>(checksum_));
    write_chunk("IDAT", {reinterpret_cast<const char*>(ending.data()), ending.size()});
    write_chunk("IEND", {});
  }

 private:
  static constexpr uLong checksum_of_nothing = 1;

  struct Run {
    std::string deflated;
    uLong checksum;
    z_off_t filtered_bytes;
  };

  static void write_bytes(png_structp png, png_bytep data, size_t size) {
    static_cast<OutputFile*>(png_get_io_ptr(png))->write({reinterpret_cast<char*>(data), size});
  }

  [[nodiscard]] Run compress(std::string_view rows, const char* above) const {
    const size_t row_bytes = spec_.row_bytes();
    std::string filtered;
    filtered.reserve(rows.size() + rows_per_run());
    for (size_t at = 0; at < rows.size(); at += row_bytes) {
      append_filtered(filtered, &rows[at], above, row_bytes, spec_.pixel_type().bytes());
      above = &rows[at];
    }
    return {deflate_residuals(filtered, DeflateAs::open_blocks),
            adler32_z(checksum_of_nothing, reinterpret_cast<const Bytef*>(filtered.data()),
                      filtered.size()),
            static_cast<z_off_t>(filtered.size())};
  }

  void write_chunk(const char* name, std::string_view bytes) const {
    png_write_chunk(codec_.png, reinterpret_cast<png_const_bytep>(name),
                    reinterpret_cast<png_const_bytep>(bytes.data()), bytes.size());
  }

  PngCodec<png_create_write_struct, png_destroy_write_struct, MachineError> codec_;
  std::string last_row_;  // Zeros stand above the first.
  uLong checksum_ = checksum_of_nothing;
};

}  // namespace

std::unique_ptr<Encoder> make_png_encoder(OutputFile& file, const ImageSpec& spec) {
  return std::make_unique<PngEncoder>(file, spec);
}

}  // namespace raykiln
