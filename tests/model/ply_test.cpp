#include <bit>

#include "tests/support/models.h"

namespace raykiln::test {
namespace {

template <class T>
std::string bytes_in_order(T value, bool big_endian) {
  auto bytes = std::bit_cast<std::array<char, sizeof(T)>>(value);
  if (big_endian) std::ranges::reverse(bytes);
  return {bytes.begin(), bytes.end()};
}

constexpr std::array<Vec3, 4> square_corners{{{0, 0, 0}, {1, 0, 0}, {1, 2, 0}, {0, 2, 0.5F}}};

std::vector<Vec3> square_triangles() {
  const auto [a, b, c, d] = square_corners;
  return {a, b, c, a, c, d};
}

std::string square_header(std::string_view format, std::string_view type) {
  return fmt::format(
      "ply\nformat {0} 1.0\ncomment by hand\nelement vertex 4\nproperty uchar flag\nproperty {1} "
      "x\nproperty {1} y\nproperty {1} z\n"
      "element face 1\nproperty list uchar int vertex_indices\nproperty short "
      "quality\nend_header\n",
      format, type);
}

/// The first data byte is a line feed.
template <class Real>
std::string square_data(bool big_endian) {
  std::string data;
  for (const Vec3 p : square_corners) {
    data += '\n';
    for (const float coordinate : {p.x, p.y, p.z})
      data += bytes_in_order<Real>(coordinate, big_endian);
  }
  data += '\4';
  for (int32_t i = 0; i < 4; ++i) data += bytes_in_order(i, big_endian);
  return data + bytes_in_order<int16_t>(7, big_endian);
}

std::string ascii_square() {
  return square_header("ascii", "float") +
         "10 0 0 0\n10 1 0 0\n10 1 2 0\n10 0 2 0.5\n4 0 1 2 3 7\n";
}

TEST(Ply, EveryEncodingGivesTheSameMesh) {
  std::vector<std::string> files = untidy_copies(ascii_square());
  files.push_back(replaced(replaced(ascii_square(), "vertex 4", "VERTEX 4"), "float x", "FLOAT X"));
  files.push_back(square_header("binary_little_endian", "float") + square_data<float>(false));
  files.push_back(square_header("binary_big_endian", "float32") + square_data<float>(true));
  files.push_back(square_header("binary_big_endian", "double") + square_data<double>(true));
  for (const std::string_view ending : {"\r\n", "\r"}) {
    files.push_back(replaced(square_header("binary_little_endian", "float"), "\n", ending) +
                    square_data<float>(false));
  }
  for (const std::string& file : files)
    EXPECT_EQ(corners_of(read_bare("a.PLY", file)), square_triangles()) << file;
}

TEST(Ply, EveryCutOfABinaryFileIsRefused) {
  const std::string whole =
      square_header("binary_little_endian", "float") + square_data<float>(false);
  for (size_t size = 0; size < whole.size(); ++size)
    EXPECT_THAT(bare_error("a.ply", whole.substr(0, size)), testing::StartsWith("a.ply: ")) << size;
}

TEST(Ply, BinaryDataBeyondTheHeadersCountsIsRefused) {
  EXPECT_THAT(bare_error("a.ply", replaced(square_header("binary_little_endian", "float"), "face 1",
                                           "face 0") +
                                      square_data<float>(false)),
              testing::HasSubstr("19 bytes are left"));
}

TEST(Ply, FacesMayHaveColours) {
  const SceneDescription scene =
      read_bare("a.ply", replaced(replaced(ascii_square(), "short quality",
                                           "uchar red\nproperty uchar green\nproperty uchar blue"),
                                  "3 7", "3 255 0 255"));
  EXPECT_EQ(scene.shape_materials.of<Triangle>()
                .at(1)
                .as<Lambertian>(scene.materials.data())
                .albedo.color,
            (Rgb{1, 0, 1}));
}

TEST(Ply, LiesAreRefusedWithoutAllocatingForThem) {
  const auto with = [](std::string_view from, std::string_view to) {
    return bare_error("a.ply", replaced(ascii_square(), from, to));
  };
  EXPECT_THAT(with("vertex 4", "vertex 4000000000"),
              testing::StartsWith("a.ply: the file is cut short"));
  EXPECT_EQ(with("4 0 1 2 3", "4 0 1 2 4"), "a.ply: a face uses vertex 4, but there are 4");
  EXPECT_EQ(with("4 0 1 2 3", "2000000000 0 1 2 3"),
            "a.ply: line 17: expected a whole number, but the line ends");
  EXPECT_EQ(with("10 1 2 0", "10 1 2 0 9"),
            "a.ply: line 15: this row has more values than the header lists");
  EXPECT_EQ(with("float z", "float w"), "a.ply: expected the vertices to have x, y and z");
}

/// A text file with these lines in its header and its body.
std::string text_ply(const std::string& header, const std::string& body) {
  return "ply\nformat ascii 1.0\n" + replaced(header, ", ", "\nproperty ") + "\nend_header\n" +
         body;
}

TEST(Ply, MeshLabsTexturesLieByCornerAndComeBeforeColours) {
  const std::string file = text_ply(
      "comment TextureFile  two tone.ppm \ncomment TextureFile green.ppm\n"
      "element vertex 4, float x, float y, float z, uchar red, uchar green, uchar blue\n"
      "element face 2, list uchar int vertex_indices, list uchar float texcoord, int texnumber",
      "0 0 0 0 255 255\n1 0 0 0 255 255\n1 1 0 0 255 255\n0 1 0 0 255 255\n"
      "3 0 1 2 6 1 0 0 0 0 1 0\n3 0 2 3 6 0 0 1 1 0 1 1\n");
  const SceneDescription scene = read_bare(
      "a.ply", file, {{"two tone.ppm", red_and_blue_ppm}, {"green.ppm", "P3 1 1 255 0 255 0"}});
  EXPECT_TRUE(near(hit_from_front(scene, 0.25F, 0.1F).albedo(), {0, 0, 1}, 1e-5F));
  EXPECT_TRUE(near(hit_from_front(scene, 0.75F, 0.1F).albedo(), {1, 0, 0}, 1e-5F));
  EXPECT_TRUE(near(hit_from_front(scene, 0.1F, 0.9F).albedo(), {0, 1, 0}, 1e-5F));

  const SceneDescription alone = read_bare("a.ply", file, {{"two tone.ppm", red_and_blue_ppm}});
  EXPECT_THAT(alone.warnings, warns_only_of("green.ppm"));
  EXPECT_TRUE(near(hit_from_front(alone, 0.1F, 0.9F).albedo(), {0, 1, 1}, 1e-5F));
  EXPECT_THAT(bare_error("a.ply", replaced(file, "6 1 0 0 0 0 1", "4 1 0 0 0")),
              testing::HasSubstr("only 4 values for its 3 corners"));
}

TEST(Ply, ColoursOfCornersAndFacesShowThroughBlankVertexColours) {
  const auto albedo_with = [](const std::string& properties, const std::string& values) {
    const std::string file = text_ply(
        "element vertex 3, float x, float y, float z, uchar red, uchar green, uchar blue\n"
        "element face 2, list uchar int vertex_indices, " +
            properties,
        "0 0 0 192 192 192\n1 0 0 192 192 192\n0 1 0 192 192 192\n3 0 1 2 " + values +
            "\n3 0 0 0 " + replaced(values, "1", "0"));
    return hit_from_front(read_bare("a.ply", file), 0.25F, 0.5F).albedo();
  };
  EXPECT_EQ(albedo_with("float red, float green, float blue", "1 0 1"), (Rgb{1, 0, 1}));
  EXPECT_TRUE(near(albedo_with("list uchar float color", "9 1 0 0 0 1 0 0 0 1"),
                   {0.25F, 0.25F, 0.5F}, 1e-5F));
}

TEST(Ply, StripsKeepTheirWindingAndRestart) {
  const SceneDescription scene =
      read_bare("a.ply", text_ply("element vertex 4, float x, float y, float z\n"
                                  "element tristrips 1, list int int vertex_indices",
                                  "0 0 0\n1 0 0\n0 1 0\n1 1 0\n8 0 1 2 3 -1 0 1 3\n"));
  ASSERT_EQ(scene.size(), 3);
  for (const Triangle& triangle : scene.shapes.of<Triangle>())
    EXPECT_EQ(triangle.area_vector(), (Vec3{0, 0, 1}));
}

TEST(Ply, TheWholeFileDecidesTheRangeOfItsColours) {
  for (const auto& [type, first, last, expected] :
       std::initializer_list<std::tuple<const char*, int, int, float>>{
           {"float", 1, 0, 1},
           {"float", 1, 200, 3e-4F},
           {"uchar", 1, 0, 3e-4F},
           {"ushort", 128, 200, 0.2159F},
           {"ushort", 128, 65535, 1.5e-4F},
           {"int", 32896, 0, 0.2159F}}) {
    const SceneDescription scene = read_bare(
        "a.ply",
        text_ply(
            fmt::format("element vertex 2, float x, float y, float z, {0} red, {0} green, {0} blue",
                        type),
            fmt::format("0 0 0 {} 0 0\n1 0 0 0 {} 0\n", first, last)));
    EXPECT_NEAR(sphere_albedo(scene, 0).x, expected, 0.1 * expected) << type << " " << last;
  }
}

TEST(Ply, SplatsAreSpheresOfTheirColourAndSize) {
  const SceneDescription scene = read_bare(
      "a.ply",
      text_ply("element vertex 3, float x, float y, float z, float f_dc_0, float f_dc_1, "
               "float f_dc_2, float opacity, float scale_0, float scale_1, float scale_2",
               "0 0 0 1.78 0 -1.78 30 -9 2 -1\n1 0 0 0 0 0 -8 0 0 0\n2 0 0 0 0 0 0 0 0 0\n"));
  ASSERT_EQ(scene.size(), 2) << "the faint one is left out";
  EXPECT_TRUE(near(sphere_albedo(scene, 0), {1, 0.214F, 0}, 1e-3F));
  EXPECT_NEAR(scene.shapes.of<Sphere>()[0].radius, std::exp(-1), 1e-6);
  EXPECT_NEAR(scene.shapes.of<Sphere>()[1].radius, std::sqrt(0.5), 1e-6);
  EXPECT_THAT(scene.warnings, warns_only_of("splats as opaque spheres"));
}

TEST(Ply, CompressedSplatsSpanTheRangesOfTheirChunk) {
  const std::string file = text_ply(
      "element chunk 1, float min_x, float min_y, float min_z, float max_x, float max_y, float "
      "max_z, float min_scale_x, float min_scale_y, float min_scale_z, float max_scale_x, float "
      "max_scale_y, float max_scale_z\nelement vertex 1, uint packed_position, uint "
      "packed_rotation, uint packed_scale, uint packed_color",
      fmt::format("1 2 3 4 5 6 -2 -2 -2 0 0 0\n{} 0 {} {}\n", 0xFFE007FFU, 0xFFFFF800U,
                  0x00FF00FFU));
  const SceneDescription scene = read_bare("a.ply", file);
  EXPECT_EQ(scene.shapes.of<Sphere>().at(0).center, (Vec3{4, 2, 6}));
  EXPECT_EQ(scene.shapes.of<Sphere>().at(0).radius, 1);
  EXPECT_EQ(sphere_albedo(scene, 0), (Rgb{0, 1, 0}));
  EXPECT_THAT(bare_error("a.ply", replaced(file, "chunk", "other")),
              testing::HasSubstr("expected a chunk"));
}

}  // namespace
}  // namespace raykiln::test
