#include <zlib.h>

#include "host/image/image_file.h"
#include "tests/support/assertions.h"

namespace raykiln::test {
namespace {

std::string png_word(uint64_t value) {
  std::string bytes;
  for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(value >> shift);
  return bytes;
}

std::string png_chunk(const std::string& name_and_data) {
  return png_word(name_and_data.size() - 4) + name_and_data +
         png_word(crc32_z(0, reinterpret_cast<const Bytef*>(name_and_data.data()),
                          name_and_data.size()));
}

TEST(ImageMemory, AnImageOfTerabytesIsRefusedFromItsHeader) {
  using namespace std::string_literals;
  for (const char interlacing : {'\0', '\1'}) {
    // With one bit a pixel, this is long enough to hold them all.
    const std::string file =
        "\x89PNG\r\n\x1a\n" +
        png_chunk("IHDR" + png_word(500'000) + png_word(500'000) + "\1\0\0\0"s + interlacing) +
        png_chunk("IDAT" + std::string(size_t{32} << 20, 'x'));
    EXPECT_THAT(error_from([&] { decode_raster(file); }),
                testing::StartsWith("its 500000x500000 pixels need 3725.3 GiB of memory"));
  }
}

}  // namespace
}  // namespace raykiln::test
