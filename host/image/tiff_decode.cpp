#include <array>
#include <cstring>
#include <vector>

#include "host/image/tiff.h"
#include "host/image/tiff_codec.h"
#include "host/input/error.h"
#include "host/input/limits.h"

namespace raykiln {
namespace {

using TiffInput = TiffCodec<ByteSource, InputError>;

/// What a pixel's samples mean.
struct TiffPixel {
  enum class Alpha : uint8_t { none, straight, premultiplied };

  uint32_t samples;
  uint32_t colors;
  uint32_t sample_bytes;  ///< Floats have 4.
  Alpha alpha;

  [[nodiscard]] size_t bytes() const { return size_t{samples} * sample_bytes; }

  /// Red, green, blue and, if there is one, alpha.
  template <class Sample>
  [[nodiscard]] std::array<Sample, 4> load(const char* pixel) const {
    const auto sample = [pixel](size_t index) {
      Sample value{};
      std::memcpy(&value, pixel + index * sizeof value, sizeof value);
      return value;
    };
    const size_t step = colors == 3 ? 1 : 0;
    return {sample(0), sample(step), sample(2 * step), sample(alpha == Alpha::none ? 0 : colors)};
  }
};

TiffPixel::Alpha alpha_of(const TiffInput& tiff) {
  uint16_t extras = 0;
  const uint16_t* kinds = nullptr;
  TIFFGetField(tiff.get(), TIFFTAG_EXTRASAMPLES, &extras, &kinds);
  using enum TiffPixel::Alpha;
  if (extras == 0 || kinds[0] == EXTRASAMPLE_UNSPECIFIED) return none;
  return kinds[0] == EXTRASAMPLE_ASSOCALPHA ? premultiplied : straight;
}

TiffPixel pixel_of(TiffInput& tiff) {
  auto model = tiff.field<uint16_t>(TIFFTAG_PHOTOMETRIC);
  if (model == PHOTOMETRIC_YCBCR && tiff.field<uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG) {
    tiff.set_field(TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    model = PHOTOMETRIC_RGB;
  }
  const uint32_t bits = tiff.field<uint16_t>(TIFFTAG_BITSPERSAMPLE);
  const TiffPixel pixel{tiff.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL),
                        model == PHOTOMETRIC_RGB ? 3U : 1U, bits / 8, alpha_of(tiff)};
  constexpr uint32_t most_samples = 8;
  const uint32_t least_samples = pixel.colors + (pixel.alpha == TiffPixel::Alpha::none ? 0 : 1);
  if ((model != PHOTOMETRIC_RGB && model != PHOTOMETRIC_MINISBLACK) ||
      pixel.samples < least_samples || pixel.samples > most_samples) {
    throw InputError("expected a grey or RGB TIFF, with or without alpha");
  }
  const auto format = tiff.field<uint16_t>(TIFFTAG_SAMPLEFORMAT);
  if (!(format == SAMPLEFORMAT_UINT && (bits == 8 || bits == 16)) &&
      !(format == SAMPLEFORMAT_IEEEFP && bits == 32)) {
    throw InputError("expected a TIFF of unsigned 8- or 16-bit samples, or of 32-bit floats");
  }
  if (pixel.samples > 1 && tiff.field<uint16_t>(TIFFTAG_PLANARCONFIG) != PLANARCONFIG_CONTIG) {
    throw InputError("expected a TIFF with interleaved channels, not one plane for each");
  }
  return pixel;
}

class TiffReader final : public RowReader {
 public:
  explicit TiffReader(ByteSource& source) : tiff_(source, "rm"), pixel_(pixel_of(tiff_)) {
    size_ = {tiff_.field<uint32_t>(TIFFTAG_IMAGEWIDTH), tiff_.field<uint32_t>(TIFFTAG_IMAGELENGTH)};
    if (size_.area() == 0 || std::max(size_.width, size_.height) > limits::side) {
      throw InputError("expected sides from 1 to {}", limits::side);
    }
    max_value_ = pixel_.sample_bytes == sizeof(float) ? 0 : (1U << 8 * pixel_.sample_bytes) - 1;
    block_ = is_tiled() ? Size{tiff_.field<uint32_t>(TIFFTAG_TILEWIDTH),
                               tiff_.field<uint32_t>(TIFFTAG_TILELENGTH)}
                        : Size{size_.width, 1};
    constexpr uint64_t largest_tile = 2048;
    if (block_.area() == 0 || block_.area() > square(largest_tile)) {
      throw InputError("expected tiles of at most {0}x{0} pixels", largest_tile);
    }
    blocks_.resize(divide_rounding_up(size_.width, block_.width));
  }

 private:
  [[nodiscard]] bool is_tiled() const { return TIFFIsTiled(tiff_.get()) != 0; }

  void read_block(uint32_t x, uint32_t y, std::string& block) const {
    block.resize(block_.area() * pixel_.bytes());
    tiff_.require(is_tiled() ? TIFFReadTile(tiff_.get(), block.data(), x, y, 0, 0) > 0
                             : TIFFReadScanline(tiff_.get(), block.data(), y, 0) > 0);
  }

  void append_rows(uint32_t first, uint32_t count, Raster& rows) override {
    for (uint32_t y = first; y < first + count; ++y) {
      for (uint32_t x = 0; x < size_.width; x += block_.width) {
        std::string& block = blocks_[x / block_.width];
        const size_t row_in_block = y % block_.height;
        if (row_in_block == 0) read_block(x, y, block);
        append_pixels(&block[row_in_block * block_.width * pixel_.bytes()],
                      std::min(block_.width, size_.width - x), rows);
      }
    }
  }

  void append_pixels(const char* bytes, size_t count, Raster& rows) const {
    if (pixel_.sample_bytes == sizeof(float)) {
      append_floats(bytes, count, rows);
    } else if (pixel_.sample_bytes == sizeof(uint16_t)) {
      append_integers<uint16_t>(bytes, count, rows);
    } else if (pixel_.colors == 3 && pixel_.samples == 3) {
      rows.append_samples({bytes, 3 * count});  // The usual kind needs no rearranging.
    } else {
      append_integers<uint8_t>(bytes, count, rows);
    }
  }

  /// A `Raster` has premultiplied floats, as EXR does.
  void append_floats(const char* bytes, size_t count, Raster& rows) const {
    for (size_t i = 0; i < count; ++i) {
      const auto [r, g, b, alpha] = pixel_.load<float>(bytes + i * pixel_.bytes());
      rows.floats.push_back(Rgb{r, g, b} *
                            (pixel_.alpha == TiffPixel::Alpha::straight ? alpha : 1));
    }
  }

  /// It has straight integers, as PNG does.
  template <class Sample>
  void append_integers(const char* bytes, size_t count, Raster& rows) const {
    for (size_t i = 0; i < count; ++i) {
      const auto [r, g, b, alpha] = pixel_.load<Sample>(bytes + i * pixel_.bytes());
      for (uint32_t color : {r, g, b}) {
        if (pixel_.alpha == TiffPixel::Alpha::premultiplied && alpha > 0) {
          color = std::min(max_value_, (color * max_value_ + alpha / 2U) / alpha);
        }
        rows.integers.push_back(static_cast<uint16_t>(color));
      }
      if (pixel_.alpha != TiffPixel::Alpha::none) rows.alpha.push_back(alpha);
    }
  }

  TiffInput tiff_;
  TiffPixel pixel_;
  Size block_{};                     // What is decoded at once: a tile, or one row of a strip.
  std::vector<std::string> blocks_;  // Those that the current row crosses.
};

}  // namespace

bool is_tiff(std::string_view bytes) {
  using namespace std::string_view_literals;
  return std::ranges::any_of(std::array{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv},
                             [bytes](std::string_view magic) { return bytes.starts_with(magic); });
}

std::unique_ptr<RowReader> make_tiff_reader(ByteSource& source) {
  return std::make_unique<TiffReader>(source);
}

}  // namespace raykiln
