#include "host/image/jpeg.h"

#include <cstdio>

#include "host/load/read_scene.h"
#include "tests/support/assertions.h"
#include "tests/support/files.h"

// clang-format off
#include <jpeglib.h>
// clang-format on

namespace raykiln::test {
namespace {

/// 16x16 pixels whose top half has the first `components` of (200, 100, 50), and the rest is black.
std::string make_jpeg(int components, bool progressive) {
  jpeg_error_mgr errors{};
  jpeg_compress_struct jpeg{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_compress(&jpeg);
  std::array<unsigned char, 4096> buffer{};
  unsigned char* start = buffer.data();
  unsigned long size = buffer.size();
  jpeg_mem_dest(&jpeg, &start, &size);
  jpeg.image_width = jpeg.image_height = 16;
  jpeg.input_components = components;
  jpeg.in_color_space = components == 1 ? JCS_GRAYSCALE : JCS_RGB;
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, 100, TRUE);
  if (progressive) jpeg_simple_progression(&jpeg);
  jpeg_start_compress(&jpeg, TRUE);
  std::vector<JSAMPLE> row(size_t{16} * components);
  while (jpeg.next_scanline < 16) {
    for (size_t i = 0; i < row.size(); ++i)
      row[i] = static_cast<JSAMPLE>(jpeg.next_scanline < 8 ? 200 >> i % components : 0);
    JSAMPROW samples = row.data();
    jpeg_write_scanlines(&jpeg, &samples, 1);
  }
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  return {reinterpret_cast<const char*>(start), size};
}

TEST(Jpeg, ReadsGreyColourAndProgressiveFilesFromTheTop) {
  for (const bool progressive : {false, true}) {
    const Image colour = decode_jpeg(make_jpeg(3, progressive)).to_image(Transfer::linear);
    EXPECT_TRUE(near(255 * colour.at(3, 1), {200, 100, 50}, 2.5F));
    EXPECT_TRUE(near(255 * colour.at(3, 14), {}, 2.5F));
    EXPECT_TRUE(
        near(255 * decode_jpeg(make_jpeg(1, progressive)).to_image(Transfer::linear).at(0, 0),
             Rgb::all(200), 1));
  }
}

TEST(Jpeg, ACorruptTextureNamesTheKeyTheFileAndTheCause) {
  const TemporaryFolder folder;
  const std::string whole = make_jpeg(3, false);
  folder.write("cut.jpg", whole.substr(0, whole.size() - 20));
  EXPECT_THAT(error_from([&] {
                parse_scene(R"({"textures": {"t": {"type": "image", "file": "cut.jpg"}}})",
                            folder / "s.json");
              }),
              testing::ContainsRegex("textures.t.file: .*/cut.jpg: JPEG error: Premature end"));
}

}  // namespace
}  // namespace raykiln::test
