#include <tiffio.h>

#include <numeric>

#include "host/image/image_file.h"
#include "tests/support/assertions.h"
#include "tests/support/files.h"

namespace raykiln::test {
namespace {

struct TiffLayout {
  Size size{1, 1};
  int model = PHOTOMETRIC_RGB;
  uint16_t extra_sample = EXTRASAMPLE_UNSPECIFIED;  ///< There is none unless it is alpha.
  uint32_t tile_side = 0;
};

/// A big-endian file from libtiff's own encoder.
template <class Sample>
std::string make_tiff(const TiffLayout& layout, std::vector<Sample> samples) {
  const TemporaryFolder folder;
  const auto [width, height] = layout.size;
  const auto channels = static_cast<uint32_t>(samples.size() / layout.size.area());
  TIFF* tiff = TIFFOpen((folder / "a.tif").c_str(), "wb");
  for (const auto& [tag, value] : std::initializer_list<std::pair<uint32_t, uint32_t>>{
           {TIFFTAG_IMAGEWIDTH, width},
           {TIFFTAG_IMAGELENGTH, height},
           {TIFFTAG_SAMPLESPERPIXEL, channels},
           {TIFFTAG_BITSPERSAMPLE, 8 * sizeof(Sample)},
           {TIFFTAG_SAMPLEFORMAT,
            std::is_integral_v<Sample> ? SAMPLEFORMAT_UINT : SAMPLEFORMAT_IEEEFP},
           {TIFFTAG_PHOTOMETRIC, layout.model},
           {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
           {TIFFTAG_COMPRESSION, COMPRESSION_LZW}}) {
    TIFFSetField(tiff, tag, value);
  }
  if (layout.extra_sample != EXTRASAMPLE_UNSPECIFIED)
    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &layout.extra_sample);
  if (const uint32_t side = layout.tile_side; side > 0) {
    TIFFSetField(tiff, TIFFTAG_TILEWIDTH, side);
    TIFFSetField(tiff, TIFFTAG_TILELENGTH, side);
    for (uint32_t y = 0; y < height; y += side) {
      for (uint32_t x = 0; x < width; x += side) {
        std::vector<Sample> tile(size_t{side} * side * channels);
        for (size_t row = 0; row < std::min(side, height - y); ++row) {
          std::copy_n(&samples[((y + row) * width + x) * channels],
                      std::min(side, width - x) * channels, &tile[row * side * channels]);
        }
        TIFFWriteTile(tiff, tile.data(), x, y, 0, 0);
      }
    }
  } else {
    TIFFWriteEncodedStrip(tiff, 0, samples.data(), std::ssize(samples) * tmsize_t{sizeof(Sample)});
  }
  TIFFClose(tiff);
  return folder.read("a.tif");
}

TEST(Tiff, StripsAndTilesGiveTheSamplesInOrder) {
  std::vector<uint16_t> samples(size_t{3} * 37 * 19);
  std::iota(samples.begin(), samples.end(), 1000);
  for (const uint32_t tile_side : {0, 16}) {
    const Raster raster =
        decode_raster(make_tiff({.size = {37, 19}, .tile_side = tile_side}, samples));
    EXPECT_EQ(raster.max_value, 65535);
    EXPECT_EQ(raster.integers, samples);
  }
}

TEST(Tiff, IntegersComeStraightAndFloatsPremultiplied) {
  const Raster grey = decode_raster(make_tiff<uint8_t>(
      {.model = PHOTOMETRIC_MINISBLACK, .extra_sample = EXTRASAMPLE_ASSOCALPHA}, {20, 51}));
  EXPECT_EQ(grey.integers, (std::vector<uint16_t>{100, 100, 100}));
  EXPECT_EQ(grey.alpha, (std::vector<uint16_t>{51}));
  EXPECT_EQ(
      decode_raster(make_tiff<float>({.extra_sample = EXTRASAMPLE_UNASSALPHA}, {2, 4, 6, 0.5F}))
          .floats[0],
      (Rgb{1, 2, 3}));
}

TEST(Tiff, RefusesWhatItCannotRead) {
  const auto refusal = [](const std::string& file) {
    return error_from([&] { decode_raster(file); });
  };
  EXPECT_THAT(refusal(make_tiff<uint8_t>({.model = PHOTOMETRIC_SEPARATED}, {1, 2, 3, 4})),
              testing::HasSubstr("expected a grey or RGB TIFF"));
  EXPECT_THAT(refusal(make_tiff<double>({}, {1, 2, 3})), testing::HasSubstr("32-bit floats"));
  const std::string whole = make_tiff<uint8_t>({}, {1, 2, 3});
  EXPECT_THAT(refusal(whole.substr(0, whole.size() / 2)), testing::StartsWith("TIFF error: "));
}

}  // namespace
}  // namespace raykiln::test
