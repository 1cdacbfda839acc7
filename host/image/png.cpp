#include "host/image/png.h"

#include <png.h>
#include <zlib.h>

#include <cstring>
#include <new>

#include "host/error.h"

namespace raykiln {
namespace {

/// libpng asks only that its error handler not return, so an exception serves in place of longjmp.
template <class Failure>
[[noreturn]] void throw_png_error(png_structp /*png*/, png_const_charp message) {
  throw Failure("PNG error: {}", message);
}

void ignore_png_warning(png_structp /*png*/, png_const_charp /*message*/) {}

/// Owns libpng's pair of structures.
template <auto Create, auto Destroy, class Failure>
struct Codec {
  png_structp png =
      Create(PNG_LIBPNG_VER_STRING, nullptr, throw_png_error<Failure>, ignore_png_warning);
  png_infop info = png_create_info_struct(png);

  Codec() {
    if (info == nullptr) throw std::bad_alloc();
  }
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  ~Codec() { Destroy(&png, &info); }
};

void destroy_reader(png_structpp png, png_infopp info) {
  png_destroy_read_struct(png, info, nullptr);
}

class PngEncoder final : public Encoder {
 public:
  explicit PngEncoder(const Target& target) : target_(target) {
    png_set_write_fn(codec_.png, &target.file, write_bytes, [](png_structp) {});
    png_set_IHDR(codec_.png, codec_.info, target.size.width, target.size.height, 8,
                 PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    // Other curves go untagged, so that viewers show the same picture as from a PPM.
    if (target.display.transfer == Transfer::srgb) {
      png_set_sRGB(codec_.png, codec_.info, PNG_sRGB_INTENT_PERCEPTUAL);
    }
    // Noise leaves deflate's slow search for repeats next to nothing to find.
    png_set_filter(codec_.png, PNG_FILTER_TYPE_BASE, PNG_FILTER_PAETH);
    png_set_compression_strategy(codec_.png, Z_RLE);
    png_write_info(codec_.png, codec_.info);
  }

  void write_rows(std::span<const Rgb> pixels) override {
    const std::string bytes = to_bytes(pixels, target_.display);
    for (size_t at = 0; at < bytes.size(); at += size_t{3} * target_.size.width) {
      png_write_row(codec_.png, reinterpret_cast<png_const_bytep>(&bytes[at]));
    }
  }

  void finish() override { png_write_end(codec_.png, nullptr); }

 private:
  static void write_bytes(png_structp png, png_bytep data, size_t size) {
    static_cast<OutputFile*>(png_get_io_ptr(png))->write({reinterpret_cast<char*>(data), size});
  }

  Target target_;
  Codec<png_create_write_struct, png_destroy_write_struct, MachineError> codec_;
};

void read_bytes(png_structp png, png_bytep data, size_t size) {
  auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
  if (rest.size() < size) png_error(png, "the file is cut short");
  std::memcpy(data, rest.data(), size);
  rest.remove_prefix(size);
}

}  // namespace

std::unique_ptr<Encoder> make_png_encoder(const Encoder::Target& target) {
  return std::make_unique<PngEncoder>(target);
}

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }

Raster decode_png(std::string_view bytes) {
  const Codec<png_create_read_struct, destroy_reader, InputError> codec;
  std::string_view rest = bytes;
  png_set_read_fn(codec.png, &rest, read_bytes);
  png_read_info(codec.png, codec.info);
  const Size size{png_get_image_width(codec.png, codec.info),
                  png_get_image_height(codec.png, codec.info)};
  constexpr uint64_t best_deflate_ratio = 1032;
  if (png_get_rowbytes(codec.png, codec.info) * size.height > best_deflate_ratio * bytes.size()) {
    throw InputError("the file is cut short: {} bytes cannot hold {}x{} pixels", bytes.size(),
                     size.width, size.height);
  }

  png_set_expand(codec.png);
  png_set_gray_to_rgb(codec.png);
  const int passes = png_set_interlace_handling(codec.png);
  png_read_update_info(codec.png, codec.info);
  const size_t row_bytes = png_get_rowbytes(codec.png, codec.info);
  std::string raster(row_bytes * size.height, 0);
  for (int pass = 0; pass < passes; ++pass) {
    for (size_t at = 0; at < raster.size(); at += row_bytes) {
      png_read_row(codec.png, reinterpret_cast<png_bytep>(&raster[at]), nullptr);
    }
  }
  png_read_end(codec.png, nullptr);

  return Raster::from_bytes(size, (1U << png_get_bit_depth(codec.png, codec.info)) - 1, raster,
                            png_get_channels(codec.png, codec.info) == 4);
}

}  // namespace raykiln
