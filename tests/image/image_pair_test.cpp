#include "host/image/image_pair.h"

#include <unistd.h>

#include "host/image/compare.h"
#include "tests/support/assertions.h"
#include "tests/support/files.h"
#include "tests/support/image_files.h"

namespace raykiln::test {
namespace {

std::pair<Image, Image> gather_bands(ImagePair& pair) {
  Image first{pair.size()};
  Image second{pair.size()};
  pair.for_each_band([&](std::span<const LayerPair> layers) {
    const auto [a, b] = layers.front();
    first.pixels.insert(first.pixels.end(), a.begin(), a.end());
    second.pixels.insert(second.pixels.end(), b.begin(), b.end());
  });
  return {first, second};
}

/// Of more than one band, in colours that bytes hold exactly.
Image banded_image() {
  Image image{{301, 233}};
  const auto level = [](size_t i) {
    return to_linear(static_cast<float>(i % 256) / 255, Transfer::srgb);
  };
  for (size_t i = 0; i < image.size.area(); ++i)
    image.pixels.push_back({level(i), level(i / 7), level(i / 301)});
  return image;
}

TEST(ImagePair, EveryFormatGivesTheSameBandsOnEachPass) {
  const TemporaryFolder folder;
  const Image image = banded_image();
  const std::string bytes = to_bytes(image.pixels, {});
  for (const char* name : {"a.ppm", "a.png", "a.pfm", "a.exr", "a.tif"})
    write_image(folder / name, image);
  ImageWriter ascii(folder / "ascii.ppm", {ImageFormat::ascii_ppm, image.size});
  ascii.write(bytes);
  ascii.commit();
  std::string tga = std::string("\0\0\2\0\0\0\0\0\0\0\0\0\x2d\1\xe9\0\30\40", 18);
  for (size_t i = 0; i < bytes.size(); i += 3) tga += {bytes[i + 2], bytes[i + 1], bytes[i]};
  folder.write("a.tga", tga);

  for (const std::string& name : folder.names()) {
    ImagePair pair(folder / name, folder / "a.pfm");
    for (int pass = 0; pass < 2; ++pass)
      EXPECT_TRUE(gather_bands(pair).first.pixels == image.pixels) << name;
  }
}

TEST(ImagePair, MeasuringInBandsChangesNothing) {
  const TemporaryFolder folder;
  const Image a = banded_image();
  Image b = a;
  b.pixels[3].x += 0.1F;
  b.pixels.back().z += 2;
  write_image(folder / "a.pfm", a);
  write_image(folder / "b.exr", b);
  DifferenceMeter meter;
  ImagePair(folder / "a.pfm", folder / "b.exr").for_each_band([&](auto layers) {
    meter.add(layers[0].a, layers[0].b);
  });
  EXPECT_EQ(meter.result().rmse, measure_difference(a, b).rmse);
  EXPECT_EQ(meter.result().largest_at, b.pixels.size() - 1);
}

TEST(ImagePair, StraightAlphaIsMultipliedInLinearSpace) {
  const TemporaryFolder folder;
  const auto write = [&](const char* name, std::string_view pixel) {
    ImageWriter writer(folder / name, ImageSpec::for_path(name, {1, 1}, {.alpha = true}));
    writer.write(pixel);
    writer.commit();
  };
  const std::array premultiplied{0.2F, 0.2F * 0.502886F, 0.2F, 0.2F};
  write("a.exr", {reinterpret_cast<const char*>(premultiplied.data()), sizeof premultiplied});
  for (const char* name : {"a.png", "a.tif"}) {
    write(name, "\xff\xbc\xff\x33");
    ImagePair pair(folder / name, folder / "a.exr");
    const auto [straight, stored] = gather_bands(pair);
    EXPECT_TRUE(same_pixels(straight, stored, 1e-6F)) << name;
  }
}

TEST(ImagePair, APipeServesTwoPasses) {
  const TemporaryFolder folder;
  write_image(folder / "a.pfm", {{1, 2}, {{1, 2, 3}, {4, 5, 6}}});
  const std::string bytes = folder.read("a.pfm");
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  ASSERT_EQ(write(ends[1], bytes.data(), bytes.size()), bytes.size());
  close(ends[1]);
  ImagePair pair(fmt::format("/dev/fd/{}", ends[0]), folder / "a.pfm");
  close(ends[0]);
  for (int pass = 0; pass < 2; ++pass) {
    const auto [piped, stored] = gather_bands(pair);
    EXPECT_TRUE(same_pixels(piped, stored));
  }
}

TEST(ImagePair, DamageFarDownNamesItsFile) {
  const TemporaryFolder folder;
  write_image(folder / "a.png", banded_image());
  const std::string whole = folder.read("a.png");
  folder.write("cut.png", whole.substr(0, whole.size() - 5));
  ImagePair pair(folder / "a.png", folder / "cut.png");
  EXPECT_THAT(error_from([&] { gather_bands(pair); }),
              testing::EndsWith("/cut.png: PNG error: the file is cut short"));
}

}  // namespace
}  // namespace raykiln::test
