#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <png.h>
#include <sys/resource.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tiffio.h>

#include <csignal>
#include <random>

#include "host/image/image_writer.h"
#include "host/image/tiff.h"
#include "tests/support/assertions.h"
#include "tests/support/files.h"

namespace raykiln::test {
namespace {

using testing::HasSubstr;

constexpr Layers every_layer{true, true, true, true};

/// Stretches of noise and of one value, so that deflate finds both literals and repeats.
std::string patchy_pixels(const ImageSpec& spec) {
  std::string pixels(spec.size.height * spec.row_bytes(), 7);
  std::minstd_rand random;
  for (size_t i = 0; i < pixels.size(); ++i) {
    if (i % 1000 < 300) pixels[i] = static_cast<char>(random());
  }
  return pixels;
}

/// Writes past this size fail, as on a full disk.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  FileSizeLimit(const FileSizeLimit&) = delete;
  FileSizeLimit& operator=(const FileSizeLimit&) = delete;
  ~FileSizeLimit() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  sighandler_t handler_;
  rlimit before_{};
};

class Writer : public testing::Test {
 protected:
  /// Each has several runs of rows, the last one short.
  static std::vector<ImageSpec> every_format() {
    using enum ImageFormat;
    constexpr Size size{601, 301};
    return {{ppm, size}, {ascii_ppm, size}, {png, size}, {pfm, size}, {exr, size}, {tiff, size}};
  }

  [[nodiscard]] std::filesystem::path path() const { return folder_ / "image"; }

  /// Returns the file's bytes.
  std::string write(const ImageSpec& spec, std::string_view pixels, uint32_t band_rows = 0,
                    size_t piece_bytes = 1 << 30) {
    ImageWriter writer(path(), spec, band_rows);
    for (size_t at = 0; at < pixels.size(); at += piece_bytes)
      writer.write(pixels.substr(at, piece_bytes));
    writer.commit();
    return read_file(path());
  }

  TemporaryFolder folder_;
};

TEST_F(Writer, LibpngFindsThePixels) {
  for (const auto& [size, alpha] : {std::pair{Size{1, 1}, false},
                                    {{601, 301}, false},
                                    {{601, 301}, true},
                                    {{1'000'000, 1}, false}}) {
    const ImageSpec spec{ImageFormat::png, size, {alpha}};
    const std::string pixels = patchy_pixels(spec);
    const std::string file = write(spec, pixels);
    png_image png{.version = PNG_IMAGE_VERSION};
    ASSERT_NE(png_image_begin_read_from_memory(&png, file.data(), file.size()), 0);
    ASSERT_EQ(png.format, alpha ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB);
    std::string found(pixels.size(), 0);
    ASSERT_NE(png_image_finish_read(&png, nullptr, found.data(), 0, nullptr), 0);
    EXPECT_EQ(png.warning_or_error, 0) << png.message;
    EXPECT_TRUE(found == pixels);
  }
}

TEST_F(Writer, LibtiffFindsThePixelsAndTheirAlphaStraight) {
  for (const bool alpha : {false, true}) {
    const ImageSpec spec{ImageFormat::tiff, {601, 301}, {alpha}};
    const std::string pixels = patchy_pixels(spec);
    write(spec, pixels);
    const std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff(TIFFOpen(path().c_str(), "r"),
                                                           TIFFClose);
    std::vector<uint32_t> found(spec.size.area());
    ASSERT_EQ(TIFFReadRGBAImageOriented(tiff.get(), 601, 301, found.data(), ORIENTATION_TOPLEFT, 1),
              1);
    for (size_t i = 0; i < found.size(); ++i) {
      const auto* given = reinterpret_cast<const uint8_t*>(&pixels[i * spec.layers.channels()]);
      const uint32_t a = alpha ? given[3] : 255;
      const auto premultiplied = [&](int channel) { return (given[channel] * a + 127) / 255; };
      ASSERT_EQ(found[i],
                premultiplied(0) | premultiplied(1) << 8 | premultiplied(2) << 16 | a << 24);
    }
  }
}

TEST_F(Writer, OpenExrFindsEveryBitOfEveryLayer) {
  const auto check = [this](Size size, Layers layers, const std::vector<const char*>& names) {
    const ImageSpec spec{ImageFormat::exr, size, layers};
    const std::string pixels = patchy_pixels(spec);
    write(spec, pixels, 1);
    Imf::InputFile file(path().c_str());
    std::string found(pixels.size(), 0);
    Imf::FrameBuffer buffer;
    for (size_t i = 0; i < names.size(); ++i)
      buffer.insert(names[i], {Imf::FLOAT, &found[4 * i], 4 * names.size(), spec.row_bytes()});
    file.setFrameBuffer(buffer);
    file.readPixels(0, static_cast<int>(size.height) - 1);
    EXPECT_TRUE(file.isComplete());
    EXPECT_TRUE(found == pixels);
  };
  check({3, 2}, {}, {"R", "G", "B"});
  check({33, 37}, {.depth = true}, {"R", "G", "B", "depth.Z"});
  check({3001, 9}, every_layer,
        {"R", "G", "B", "A", "albedo.R", "albedo.G", "albedo.B", "normal.X", "normal.Y", "normal.Z",
         "depth.Z"});
}

TEST_F(Writer, BytesDoNotDependOnThreadsBandsOrPieces) {
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, 4);
  for (const ImageSpec& spec : every_format()) {
    const std::string pixels = patchy_pixels(spec);
    const std::string expected = tbb::task_arena(1).execute([&] { return write(spec, pixels); });
    tbb::task_arena(4).execute([&] {
      EXPECT_TRUE(write(spec, pixels, 1) == expected);
      EXPECT_TRUE(write(spec, pixels, 200, 997) == expected);
    });
  }
}

TEST_F(Writer, AFailedWriteIsReportedAndKeepsTheEarlierFile) {
  for (const ImageSpec& spec : every_format()) {
    const std::string pixels = patchy_pixels(spec);
    const std::string earlier = write(spec, pixels);
    for (const size_t room : {size_t{0}, earlier.size() / 2, earlier.size() - 1}) {
      const std::string error = error_from<MachineError>([&] {
        const FileSizeLimit limit(room);
        write(spec, pixels);
      });
      EXPECT_EQ(error, path().string() + ": cannot write: File too large");
    }
    EXPECT_TRUE(read_file(path()) == earlier);
    EXPECT_THAT(folder_.names(), testing::ElementsAre("image"));
  }
}

TEST_F(Writer, AFailureInWhatCommitAddsIsReported) {
  for (const ImageFormat format : {ImageFormat::png, ImageFormat::tiff}) {
    const ImageSpec spec{format, {5, 40}};
    ImageWriter writer(path(), spec);
    writer.write(patchy_pixels(spec));
    const std::string error = error_from<MachineError>([&] {
      const FileSizeLimit limit(0);
      writer.commit();
    });
    EXPECT_THAT(error, HasSubstr("File too large"));
  }
}

TEST_F(Writer, AnUnfinishedImageLeavesNothing) {
  for (const ImageSpec& spec : every_format()) {
    ImageWriter writer(path(), spec, 1);
    writer.write(patchy_pixels(spec).substr(1));
    EXPECT_THROW(writer.commit(), std::logic_error);
    EXPECT_THROW(writer.write("12"), std::logic_error);
  }
  EXPECT_THAT(folder_.names(), testing::IsEmpty());
}

TEST_F(Writer, EveryFormatTakesTheNullDeviceAndTheLargestSize) {
  for (ImageSpec spec : every_format()) {
    spec.size = {9, 9};
    ImageWriter writer("/dev/null", spec);
    writer.write(patchy_pixels(spec));
    writer.commit();
    spec.size = {1'000'000, 1'000'000};
    EXPECT_NO_THROW(ImageWriter("/dev/null", spec));
  }
}

TEST_F(Writer, TiffIsBigOnlyIfItCouldPassFourGibibytes) {
  const auto is_big = [this](Size size, Layers layers) {
    const ImageSpec spec{ImageFormat::tiff, size, layers};
    OutputFile file(path());
    const auto encoder = make_tiff_encoder(file, spec);
    file.commit();
    return read_file(path()).substr(2, 2).find('+') != std::string::npos;
  };
  EXPECT_FALSE(is_big({36'000, 36'000}, {}));
  EXPECT_TRUE(is_big({36'000, 36'000}, {.alpha = true}));
  EXPECT_TRUE(is_big({37'837, 37'837}, {}));  // Just under, until deflate meets noise.
}

TEST(ImageSpec, FollowsTheExtensionInAnyCase) {
  using enum ImageFormat;
  for (const auto& [name, format] : {std::pair{"a.PPM", ppm},
                                     {"-", ppm},
                                     {"a.Png", png},
                                     {"a.pfm", pfm},
                                     {"a.EXR", exr},
                                     {"a.tif", tiff},
                                     {"a.TIFF", tiff}}) {
    EXPECT_EQ(ImageSpec::for_path(name, {1, 1}).format, format) << name;
  }
  EXPECT_EQ(ImageSpec::for_path("a.pfm", {1'000'000, 1'000'000}).least_bytes(), 12'000'000'000'024);
  EXPECT_EQ(ImageSpec::for_path("a.exr", {9, 9}, every_layer).least_bytes(), 0);
}

TEST(ImageSpec, RefusalsNameTheFlagAndTheFormatsThatWouldDo) {
  const auto refusal = [](const char* name, Layers layers, Size size = {1, 1}) {
    return error_from([&] { ImageSpec::for_path(name, size, layers); });
  };
  for (const char* name : {"a.ppm", "a.pfm", "-"})
    EXPECT_THAT(refusal(name, {.alpha = true}),
                testing::ContainsRegex("--alpha .* .png, .exr or .tif"));
  EXPECT_THAT(refusal("a.tif", {.normal = true}), testing::ContainsRegex("--aov .* .exr"));
  EXPECT_THAT(refusal("a.jpg", {}), HasSubstr("a.jpg: expected the extension .ppm, .png"));
  EXPECT_THAT(refusal("a.png", {}, {1, 1'000'001}), HasSubstr("sides from 1 to 1000000"));
  EXPECT_THAT(error_from([] { ImageSpec::for_path("a.png", {1, 1}, {}, {}, /*ascii=*/true); }),
              HasSubstr("--ascii writes PPM"));
}

}  // namespace
}  // namespace raykiln::test
