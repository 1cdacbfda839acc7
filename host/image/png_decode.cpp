#include "host/image/image_memory.h"
#include "host/image/png.h"
#include "host/image/png_codec.h"
#include "host/input/error.h"

namespace raykiln {
namespace {

void destroy_reader(png_structpp png, png_infopp info) {
  png_destroy_read_struct(png, info, nullptr);
}

void read_bytes(png_structp png, png_bytep data, size_t size) {
  auto& source = *static_cast<ByteSource*>(png_get_io_ptr(png));
  if (source.left() < size) png_error(png, "the file is cut short");
  source.take(size).copy(reinterpret_cast<char*>(data), size);
}

class PngReader final : public RowReader {
 public:
  explicit PngReader(ByteSource& source) {
    png_set_read_fn(codec_.png, &source, read_bytes);
    png_read_info(codec_.png, codec_.info);
    size_ = {png_get_image_width(codec_.png, codec_.info),
             png_get_image_height(codec_.png, codec_.info)};
    constexpr uint64_t best_deflate_ratio = 1032;
    if (row_bytes() * size_.height > best_deflate_ratio * source.size()) {
      throw InputError("the file is cut short: {} bytes cannot hold {}x{} pixels", source.size(),
                       size_.width, size_.height);
    }

    png_set_expand(codec_.png);
    png_set_gray_to_rgb(codec_.png);
    const int passes = png_set_interlace_handling(codec_.png);
    png_read_update_info(codec_.png, codec_.info);
    max_value_ = (1U << png_get_bit_depth(codec_.png, codec_.info)) - 1;

    // An interlaced row is complete only in the last pass, so all rows are kept until then.
    if (passes > 1)
      require_memory_for(size_, max_value_ == 255 ? bytes_per_8_bit_pixel : bytes_per_deep_pixel);
    samples_.resize(row_bytes() * (passes > 1 ? size_.height : 1));
    for (int pass = 1; pass < passes; ++pass) {
      for (uint32_t y = 0; y < size_.height; ++y) read_row(y);
    }
  }

 private:
  [[nodiscard]] size_t row_bytes() const { return png_get_rowbytes(codec_.png, codec_.info); }

  std::string_view read_row(uint32_t y) {
    char* const row = &samples_[y * row_bytes() % samples_.size()];
    png_read_row(codec_.png, reinterpret_cast<png_bytep>(row), nullptr);
    return {row, row_bytes()};
  }

  void append_rows(uint32_t first, uint32_t count, Raster& rows) override {
    const bool has_alpha = png_get_channels(codec_.png, codec_.info) == 4;
    for (uint32_t y = first; y < first + count; ++y) rows.append_samples(read_row(y), has_alpha);
    if (first + count == size_.height) png_read_end(codec_.png, nullptr);
  }

  PngCodec<png_create_read_struct, destroy_reader, InputError> codec_;
  std::string samples_;
};

}  // namespace

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }

std::unique_ptr<RowReader> make_png_reader(ByteSource& source) {
  return std::make_unique<PngReader>(source);
}

}  // namespace raykiln
