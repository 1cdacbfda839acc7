#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>

#include "host/image/image_file.h"
#include "host/load/read_scene.h"
#include "tests/support/assertions.h"
#include "tests/support/files.h"
#include "tests/support/image_files.h"

namespace raykiln::test {
namespace {

TEST(Radiance, ReadsRunsAndRefusesEveryCut) {
  // Eight pixels of (128, 64, 32) · 2^(130 - 136), as one run for each channel.
  const std::string file = std::string("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n\2\2") +
                           '\0' + "\x08\x88\x80\x88\x40\x88\x20\x88\x82";
  EXPECT_EQ(decode_raster(file).to_image().at(7, 0), (Rgb{2, 1, 0.5F}));
  for (size_t size = 0; size < file.size(); ++size)
    EXPECT_NE(error_from([&] { decode_raster(file.substr(0, size)); }), "(no error)") << size;
}

TEST(Tga, ReadsFromTheBottomUpWithAlpha) {
  using namespace std::string_literals;
  const Raster raster =
      decode_raster("\0\0\2\0\0\0\0\0\0\0\0\0\1\0\2\0\40\10"s + "\1\2\3\4\5\6\7\10");
  EXPECT_EQ(raster.integers, (std::vector<uint16_t>{7, 6, 5, 3, 2, 1}));
  EXPECT_EQ(raster.alpha, (std::vector<uint16_t>{8, 4}));
}

TEST(Exr, KeepsFloatsBeyondHalfsRangeInAnyDataWindow) {
  const TemporaryFolder folder;
  const std::array<Rgb, 4> pixels{{{1e6F, 2, 3}, {4, 5, 6}, {7, 8, 9}, {10, 11, 0.1F}}};
  {
    const Imath::Box2i window{{-3, 5}, {-2, 6}};
    Imf::Header header(window, window);
    Imf::FrameBuffer buffer;
    for (const auto& [name, first] : {std::pair{"R", &pixels[0].x}, std::pair{"G", &pixels[0].y},
                                      std::pair{"B", &pixels[0].z}}) {
      header.channels().insert(name, Imf::Channel(Imf::FLOAT));
      buffer.insert(name, Imf::Slice::Make(Imf::FLOAT, first, window, sizeof(Rgb)));
    }
    Imf::OutputFile file((folder / "a.exr").c_str(), header);
    file.setFrameBuffer(buffer);
    file.writePixels(2);
  }
  EXPECT_TRUE(same_pixels(read_image(folder / "a.exr"), {{2, 2}, {pixels.begin(), pixels.end()}}));
  const std::string whole = folder.read("a.exr");
  EXPECT_THAT(error_from([&] { decode_raster(whole.substr(0, whole.size() - 9)); }),
              testing::StartsWith("EXR error: "));
}

TEST(Sky, AnInfiniteTexelIsClampedButNotANumberIsRefused) {
  const TemporaryFolder folder;
  const auto sky_with = [&](float sun, float other) {
    const std::array<Rgb, 2> texels{{{sun, 1, -infinity}, Rgb::all(other)}};
    folder.write(
        "sky.pfm",
        "PF\n2 1\n-1\n" + std::string(reinterpret_cast<const char*>(texels.data()), sizeof texels));
    return parse_scene(R"({"background": {"type": "image", "file": "sky.pfm"}})",
                       folder / "s.json");
  };
  const auto sun_in = [](const SceneDescription& scene) {
    return scene.environment.image.value({0.25F, 0.5F}, scene.image_words.data());
  };
  EXPECT_EQ(sun_in(sky_with(infinity, 1)), (Rgb{65504, 1, 0}));
  EXPECT_EQ(sun_in(sky_with(infinity, 1e6F)).x, 1e6F);
  EXPECT_THAT(sky_with(infinity, 1).warnings, testing::ElementsAre(testing::HasSubstr("infinite")));
  EXPECT_THAT(error_from([&] { sky_with(std::nanf(""), 1); }), testing::HasSubstr("found nan"));
}

}  // namespace
}  // namespace raykiln::test
