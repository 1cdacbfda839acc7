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

}  // namespace
}  // namespace raykiln::test
