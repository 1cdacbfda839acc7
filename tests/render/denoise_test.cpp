#include "host/image/image_file.h"
#include "host/output/band_denoiser.h"
#include "host/output/denoise_tile.h"
#include "physics/sampling/hash.h"
#include "tests/support/assertions.h"
#include "tests/support/program.h"

namespace raykiln::test {
namespace {

class Denoising : public Program {
 protected:
  void SetUp() override {
    try {
      denoiser_ = std::make_unique<Denoiser>(false);
    } catch (const MachineError& missing) {
      GTEST_SKIP() << missing.what();
    }
  }

  Denoiser& denoiser() { return *denoiser_; }

  /// How many times it cuts the squared error against an independent, converged image.
  double gain(const std::filesystem::path& scene, const Image& converged, uint32_t spp) {
    const auto error = [&](bool denoise) {
      render(Scene::load(scene, {.spp = spp}), {folder() / "a.pfm"},
             {.device = "cpu", .denoise = denoise});
      return square(measure_difference(read_image(folder() / "a.pfm"), converged).rmse);
    };
    return error(false) / error(true);
  }

 private:
  std::unique_ptr<Denoiser> denoiser_;
};

TEST_F(Denoising, CutsTheErrorAndNeverRaisesIt) {
  for (const std::string name : {"cornell", "materials", "checker", "metal_under_map"}) {
    const Image converged = read_image(reference_folder() / (name + ".pfm"));
    const std::filesystem::path scene = reference_folder() / (name + ".json");
    EXPECT_GT(gain(scene, converged, 4), name == "materials" ? 1.5 : 1) << name;
    for (const uint32_t spp : {20, 256})
      EXPECT_GT(gain(scene, converged, spp), 0.98) << name << spp;
  }
}

TEST_F(Denoising, LeavesAnImageWithNoNoiseAlone) {
  succeed(R"(raykiln render $SCENES/red_sphere.json --spp 2 -o a.pfm &&
    raykiln render $SCENES/red_sphere.json --spp 1 -o b.pfm --denoise && raykiln diff a.pfm b.pfm --tolerance 1e-6)");
}

TEST_F(Denoising, LeavesAlphaAloneAndNoColourOutsideIt) {
  const Scene scene = Scene::load(folder() / "ball.json", {.width = 64});
  const auto plain = render(scene, {.layers = {.alpha = true}}).values;
  const auto denoised = render(scene, {.layers = {.alpha = true}, .denoise = true}).values;
  EXPECT_NE(plain, denoised);
  for (size_t i = 0; i < plain.size(); i += 4) {
    ASSERT_EQ(denoised[i + 3], plain[i + 3]);
    ASSERT_LE(denoised[i], 0.7F * plain[i + 3]) << "a grey ball under the sky is darker than that";
  }
}

TEST_F(Denoising, BandsAndTilesLeaveNoSeams) {
  const FilmFormat format{.is_denoised = true};
  const PixelType type = format.finished_type();
  for (const Size size : {Size{32, 1000}, Size{1250, 24}}) {
    std::vector<DevelopedPixel> pixels(size.area());
    std::string bytes(size.area() * type.bytes(), 0);
    for (uint32_t i = 0; i < pixels.size(); ++i) {
      const auto noise = [i](uint32_t stream) {
        return static_cast<float>(hash(2 * i + stream) % 256) / 1024;
      };
      pixels[i] = {.color = Rgb::all(0.2F + noise(0)),
                   .deviation = 3 * noise(1) - 0.375F,
                   .guides = Guides::of(Rgb::all(0.5F), {0, 0, 1})};
      pixels[i].store(&bytes[i * size_t{type.bytes()}], type, {});
    }
    Image banded{size, std::vector<Rgb>(size.area())};
    BandDenoiser bands(denoiser(), format, size, [] {});
    FilmSpan rest({0, size.area(), 2, 1}, bytes);
    while (rest.pixels > 0) {
      FilmSpan span = std::exchange(rest, {});
      rest = span.split_at(std::min(span.first + 777, span.end()));
      bands.push(span, [&](const FilmSpan& done) {
        std::memcpy(&banded.pixels[done.first], done.bytes().data(), done.bytes().size());
      });
    }
    denoise_tile(denoiser(), size, 1, pixels);
    EXPECT_TRUE(matches(
        banded, [&](uint32_t x, uint32_t y) { return pixels[y * size.width + x].color; }, 1e-3F));
  }
}

TEST_F(Denoising, KeptSamplesNeedNoNewRay) {
  succeed(R"(raykiln render ball.json --spp 3 -o a.png --keep-samples &&
    raykiln render ball.json --spp 20 -o a.png --keep-samples &&
    raykiln render ball.json --spp 20 -o a.png --keep-samples --denoise --stats s.json &&
    raykiln render ball.json --spp 20 -o b.png --denoise && cmp a.png b.png)");
  EXPECT_EQ(read_json("s.json")["rays"], 0);
}

TEST_F(Denoising, AResumedRenderKeepsItsDenoisedBands) {
  const Scene scene =
      Scene::load(folder() / "ball.json", {.width = 16, .height = 1800, .vfov = 24});
  render(scene, {folder() / "whole.png"}, {.denoise = true});
  // Each render is stopped later than the last, until one ends.
  int stops = 0;
  for (int patience = 2; !std::filesystem::exists(folder() / "a.png");
       patience += 1 + patience / 2) {
    int asked = 0;
    try {
      render(scene, {folder() / "a.png"},
             {.is_cancelled = [&] { return ++asked > patience; }, .denoise = true});
    } catch (const Error& error) {
      ASSERT_EQ(error.cause(), Error::Cause::cancelled) << error.what();
      ASSERT_LT(++stops, 30);
    }
  }
  EXPECT_GT(stops, 0);
  EXPECT_TRUE(folder().read("a.png") == folder().read("whole.png"));
}

}  // namespace
}  // namespace raykiln::test
