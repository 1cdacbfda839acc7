#include <png.h>

#include "host/image/compare.h"
#include "host/image/image_file.h"
#include "host/image/write_linear.h"
#include "tests/support/assertions.h"
#include "tests/support/chi_square.h"
#include "tests/support/files.h"
#include "tests/support/image_files.h"

namespace raykiln::test {
namespace {

using namespace std::string_literals;

std::vector<int> bytes_of(Rgb color, const Display& display) {
  std::vector<int> bytes;
  for (const char byte : to_bytes({&color, 1}, display))
    bytes.push_back(static_cast<uint8_t>(byte));
  return bytes;
}

TEST(Display, BrightValuesSaturate) {
  EXPECT_EQ(bytes_of({0, 1, 15}, {}), (std::vector{0, 255, 255}));
  EXPECT_EQ(bytes_of(Rgb::all(1e30F), {}), (std::vector{255, 255, 255}));
  EXPECT_EQ(bytes_of({1e36F, 0, 0}, {.tone_map = ToneMap::neutral, .exposure = 100}),
            (std::vector{255, 255, 255}));
}

TEST(Display, CurvesRoundToTheNearestByte) {
  for (int step = 0; step <= 5000; ++step) {
    const double x = square(step / 5000.0);
    const auto byte = [x](Transfer transfer) {
      return bytes_of(Rgb::all(static_cast<float>(x)), {transfer})[0];
    };
    ASSERT_NEAR(byte(Transfer::linear), 255 * x, 0.501);
    ASSERT_NEAR(byte(Transfer::gamma2), 255 * std::sqrt(x), 0.501);
    ASSERT_NEAR(byte(Transfer::srgb),
                255 * (x <= 0.0031308 ? 12.92 * x : 1.055 * std::pow(x, 1 / 2.4) - 0.055), 0.501);
  }
}

TEST(Display, ExposureIsInStops) {
  EXPECT_EQ(bytes_of({0.05F, 0.1F, 0.2F}, {.transfer = Transfer::linear, .exposure = 2}),
            (std::vector{51, 102, 204}));
}

TEST(Display, NeutralFollowsTheKhronosFormula) {
  const Display neutral{Transfer::linear, ToneMap::neutral};
  EXPECT_EQ(bytes_of({0.64F, 0.44F, 0.24F}, neutral), (std::vector{153, 102, 51}));  // Less 0.04.
  EXPECT_EQ(bytes_of(Rgb::all(0.04F), neutral), (std::vector{3, 3, 3}));             // 6.25 x².
  EXPECT_EQ(bytes_of({2.04F, 1.04F, 0.54F}, neutral), (std::vector{245, 139, 86}));
}

class ImageFile : public testing::Test {
 protected:
  /// Writes a 2x2 image one row at a time, and returns the file's bytes.
  [[nodiscard]] std::string written(const std::string& name, bool ascii = false) const {
    const auto spec = ImageSpec::for_path(name, {2, 2}, {}, Transfer::linear, ascii);
    ImageWriter writer(folder_ / name, spec);
    write_linear(writer, spec, std::array{Rgb{1, 0, 0}, Rgb{0, 1, 0}});
    write_linear(writer, spec, std::array{Rgb{0, 0, 0.2F}, Rgb{15, 1e30F, 0}});
    writer.commit();
    return folder_.read(name);
  }

  [[nodiscard]] Image decoded(std::string_view bytes) const {
    folder_.write("in", bytes);
    return read_image(folder_ / "in");
  }

  static std::string raster() { return "\xff\0\0\0\xff\0\0\0\x33\xff\xff\0"s; }

 private:
  TemporaryFolder folder_;
};

TEST_F(ImageFile, PpmHoldsTheBytesInBothStyles) {
  EXPECT_EQ(written("a.ppm"), "P6\n2 2\n255\n" + raster());
  EXPECT_EQ(written("a.PPM", /*ascii=*/true),
            "P3\n2 2\n255\n255 0 0\n0 255 0\n0 0 51\n255 255 0\n");
}

TEST_F(ImageFile, PfmIsUnclampedAndBottomUp) {
  const auto floats = std::bit_cast<std::array<char, 48>>(
      std::array<float, 12>{0, 0, 0.2F, 15, 1e30F, 0, 1, 0, 0, 0, 1, 0});
  EXPECT_EQ(written("a.pfm"), "PF\n2 2\n-1.0\n" + std::string(floats.begin(), floats.end()));
  EXPECT_EQ(decoded(written("a.pfm")).at(1, 1), (Rgb{15, 1e30F, 0}));
}

TEST_F(ImageFile, PngHoldsTheSameBytesAsPpm) {
  const std::string file = written("a.Png");
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  ASSERT_NE(png_image_begin_read_from_memory(&png, file.data(), file.size()), 0);
  std::string pixels(12, 0);
  ASSERT_NE(png_image_finish_read(&png, nullptr, pixels.data(), 0, nullptr), 0);
  EXPECT_EQ(pixels, raster());
  EXPECT_TRUE(same_pixels(decoded(file), decoded(written("a.ppm"))));
}

TEST_F(ImageFile, ReadsFilesAsOtherProgramsWriteThem) {
  for (const std::string& file : {"P6 1 1 255\n\xbc\0\xff"s, "P6\r\n1 1\r\n255\r\n\xbc\0\xff"s,
                                  "P6\n# GIMP\n1 1\n65535\n\xbc\xbc\0\0\xff\xff"s,
                                  "P3\r\n1\t1 # size\r\n255\r\n188 0\r\n255"s,
                                  "PF\n1 1\n1.0\n\x3f\x00\xbd\x2b\0\0\0\0\x3f\x80\0\0"s}) {
    EXPECT_TRUE(near(decoded(file).at(0, 0), {0.502886F, 0, 1}, 1e-5F)) << file;
  }
}

TEST_F(ImageFile, DamagedFilesAreRefusedWithoutAllocatingForTheirClaims) {
  const std::string png = written("a.png");
  for (const std::string& file :
       {"P6 1000000 1000000 255 abc"s, "P3 1000000 1000000 255 1 2 3"s,
        "PF 1000000 1000000 -1 abcd"s, "P6 1 1 255"s, png.substr(0, png.size() - 20)}) {
    EXPECT_THAT(error_from([&] { return decoded(file); }),
                testing::HasSubstr("the file is cut short"));
  }
  for (const std::string& file : {""s, "GIF89a"s, "P6 0 1 255 "s, "P6 -1 1 255 "s,
                                  "P3 1 1 255 1 2 256"s, "P3 1 1 255 1 2 3.5"s}) {
    EXPECT_THAT(error_from([&] { return decoded(file); }), testing::HasSubstr("/in: expected"));
  }
}

Image noise_around(float grey, uint32_t seed) {
  Uniform uniform(seed);
  Image image{{64, 64}, std::vector<Rgb>(size_t{64} * 64)};
  for (Rgb& pixel : image.pixels) pixel = Rgb::all(grey) + uniform.point(0.1F);
  return image;
}

TEST(Compare, MeasuresRmsePsnrAndTheLargestError) {
  const Difference difference = measure_difference({{2, 1}, {{0, 0, 0}, {1, 1, 1}}},
                                                   {{2, 1}, {{0.25F, 0, 0}, {1, 1.5F, 0.75F}}});
  EXPECT_DOUBLE_EQ(difference.rmse, 0.25);
  EXPECT_NEAR(difference.psnr(), 12.0412, 1e-4);
  EXPECT_EQ(difference.largest, 0.5);
  EXPECT_EQ(difference.largest_at, 1);
}

TEST(Compare, TellsBiasFromNoise) {
  const Image image = noise_around(0.5F, 1);
  EXPECT_TRUE(agree_within_noise(image, noise_around(0.5F, 2)));
  EXPECT_FALSE(agree_within_noise(image, noise_around(0.512F, 2)));
  Image broken = image;
  std::fill_n(broken.pixels.begin(), 4 * 64, Rgb{});
  EXPECT_FALSE(agree_within_noise(image, broken));
}

TEST(Compare, NanNeverPasses) {
  const Image image = noise_around(0.5F, 1);
  Image broken = image;
  broken.pixels[5].y = std::nanf("");
  EXPECT_EQ(measure_difference(image, broken).rmse, infinity);
  EXPECT_FALSE(agree_within_noise(image, broken));
}

}  // namespace
}  // namespace raykiln::test
