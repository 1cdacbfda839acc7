// Comparisons with images from independent renderers; see tests/reference/README.md.

#include "host/image/image_file.h"
#include "tests/support/every_backend.h"
#include "tests/support/files.h"
#include "tests/support/image_files.h"

namespace raykiln::test {
namespace {

Image block_means(const Image& image) {
  constexpr uint32_t side = 8;
  Image means{{image.size.width / side, image.size.height / side}, {}};
  means.pixels.resize(means.size.area());
  for (uint32_t y = 0; y < image.size.height; ++y) {
    for (uint32_t x = 0; x < image.size.width; ++x) {
      means.pixels[y / side * means.size.width + x / side] += image.at(x, y) / (side * side);
    }
  }
  return means;
}

void expect_agreement(const Image& actual, const Image& converged) {
  const Image ours = block_means(actual);
  const Image theirs = block_means(converged);
  for (size_t i = 0; i < ours.pixels.size(); ++i) {
    const Rgb allowance = 0.03F * theirs.pixels[i] + Rgb::all(0.002F);
    EXPECT_GE(min_component(allowance - abs(ours.pixels[i] - theirs.pixels[i])), 0)
        << "block " << i;
  }
  EXPECT_NEAR(dot(mean_of(ours), Rgb::all(1)) / dot(mean_of(theirs), Rgb::all(1)), 1, 0.002);
}

TEST_P(EveryBackend, ConvergedImagesMatchAnIndependentRenderer) {
  if (GetParam() == "thrust_host") GTEST_SKIP() << "its pixels are those of `reference`";
  for (const auto& entry : std::filesystem::directory_iterator(reference_folder())) {
    std::filesystem::path path = entry.path();
    if (path.extension() != ".pfm") continue;
    SCOPED_TRACE(path.filename());
    const Image converged = read_image(path);
    expect_agreement(render(read_scene(path.replace_extension(".json"))), converged);
  }
}

}  // namespace
}  // namespace raykiln::test
