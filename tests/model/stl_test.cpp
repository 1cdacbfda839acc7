#include "host/file/packing.h"
#include "tests/support/models.h"

namespace raykiln::test {
namespace {

using testing::HasSubstr;

constexpr std::array<Vec3, 3> stl_corners{{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}}};

std::string binary_stl(std::string header, uint16_t attribute) {
  header.resize(80, ' ');
  return header.append(packed(uint32_t{1}))
      .append(packed(Vec3{}))
      .append(packed(stl_corners))
      .append(packed(attribute));
}

TEST(Stl, TextAndBinaryAgree) {
  const std::string text =
      "solid a b\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nVERTEX 1 0 0\nvertex 0 2e+000 0\n"
      "endloop\nendfacet\nendsolid a b\n";
  std::vector<std::string> files = untidy_copies(text);
  files.push_back(binary_stl("", 0).replace(80, 1, 1, 0));
  files.push_back(binary_stl("", 0).append(120, 0));
  files.push_back(binary_stl("solid, but binary", 0));
  for (const std::string& file : files)
    EXPECT_THAT(corners_of(read_bare("a.STL", file)), testing::ElementsAreArray(stl_corners));
  EXPECT_EQ(read_bare("a.stl", text + text).size(), 2);
  EXPECT_THAT(bare_error("a.stl", text.substr(0, 66)), HasSubstr("cut short"));
  EXPECT_THAT(bare_error("a.stl", files.back().substr(0, 120)),
              HasSubstr("cut short: its header gives 1 triangles"));
}

TEST(Stl, FacetsHaveEitherKindOfColour) {
  const auto color = [](const std::string& header, uint16_t attribute) {
    const SceneDescription scene = read_bare("a.stl", binary_stl(header, attribute));
    return scene.shape_materials.of<Triangle>()[0]
        .as<Lambertian>(scene.materials.data())
        .albedo.color;
  };
  const std::string green("COLOR=\0\xff\0\xff", 10);
  EXPECT_EQ(color("", 0x2020), Rgb::all(0.5F));
  EXPECT_EQ(color("", 0x801F), (Rgb{0, 0, 1}));
  EXPECT_EQ(color(green, 0x001F), (Rgb{1, 0, 0}));
  EXPECT_EQ(color(green, 0x801F), (Rgb{0, 1, 0}));
}

}  // namespace
}  // namespace raykiln::test
