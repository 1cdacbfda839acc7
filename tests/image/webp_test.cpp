#include <webp/encode.h>

#include "host/image/image_file.h"
#include "tests/support/assertions.h"

namespace raykiln::test {
namespace {

TEST(WebP, ReadsFromTheTopWithAlphaAndRefusesACut) {
  const std::array<uint8_t, 8> samples{1, 2, 3, 4, 5, 6, 7, 8};
  uint8_t* encoded = nullptr;
  const size_t size = WebPEncodeLosslessRGBA(samples.data(), 1, 2, 4, &encoded);
  const std::string file(reinterpret_cast<const char*>(encoded), size);
  WebPFree(encoded);

  const Raster raster = decode_raster(file);
  EXPECT_EQ(raster.integers, (std::vector<uint16_t>{1, 2, 3, 5, 6, 7}));
  EXPECT_EQ(raster.alpha, (std::vector<uint16_t>{4, 8}));
  EXPECT_THAT(error_from([&] { decode_raster(file.substr(0, size - 6)); }),
              testing::HasSubstr("WebP"));
}

}  // namespace
}  // namespace raykiln::test
