#include "tests/support/models.h"

namespace raykiln::test {
namespace {

using testing::StartsWith;

TEST(Obj, NegativeIndicesCountBackWithinEachBlock) {
  const std::string text =
      "# two blocks\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1\no next\nv 0 0 +2\nv 1 0 2 1\nv 0 1e0 2 "
      "# last\nf -3 -2 \\\n -1\n";
  const std::vector<Vec3> expected{{0, 0, 0}, {1, 0, 0}, {0, 1, 0},
                                   {0, 0, 2}, {1, 0, 2}, {0, 1, 2}};
  EXPECT_EQ(corners_of(read_bare("a.obj", text)), expected);
  for (const std::string& copy : untidy_copies(replaced(text, "\\\n", "")))
    EXPECT_EQ(corners_of(read_bare("a b é.OBJ", copy)), expected) << copy;
}

TEST(Obj, CornersTakeTheirOwnNormalsAndCoordinates) {
  const SceneDescription scene =
      read_bare("a.obj",
                "v 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 0 1 0 0 0 1\nvt 0.25 0.5\nvt "
                "1\nvn 0 0 2\nvn nan nan nan\nf 1/2/1 2//2 3/1\n");
  const auto& [a, b, c] = scene.details.at(0).corners;
  EXPECT_EQ(a.normal, (Vec3{0, 0, 1}));
  EXPECT_EQ(b.normal, Vec3{});
  EXPECT_EQ((Vec3{a.uv.x, c.uv.x, c.uv.y}), (Vec3{1, 0.25F, 0.5F}));
  EXPECT_EQ(b.color.unpack(), (Rgb{0, 1, 0}));
}

TEST(Obj, MistakesNameTheFileAndLine) {
  const std::string start = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
  EXPECT_THAT(bare_error("a.obj", start + "f 0 1 2"),
              StartsWith("a.obj: line 4: there is no vertex 0"));
  EXPECT_THAT(bare_error("a.obj", start + "f 1 2 4"),
              StartsWith("a.obj: line 4: there is no vertex 4"));
  EXPECT_THAT(bare_error("a.obj", start + "f 1/1 2/1 3/1"),
              StartsWith("a.obj: line 4: there is no texture coordinate 1"));
  EXPECT_EQ(bare_error("a.obj", start + "\r\nv 1 abc 0"),
            "a.obj: line 5: expected a number, found 'abc'");
  EXPECT_EQ(bare_error("a.obj", start + "v 1,5 0 0"),
            "a.obj: line 4: expected a number, found '1,5'");
  EXPECT_THAT(bare_error("a.obj", start + "v 1 inf 0"),
              StartsWith("a.obj: line 4: expected coordinates within"));
  EXPECT_THAT(bare_error("a.obj", start + "f 1 2"), StartsWith("a.obj: line 4: expected a face"));
  EXPECT_THAT(bare_error("a.obj", start + "v1 5 5"),
              StartsWith("a.obj: line 4: expected a statement"));
  EXPECT_EQ(bare_error("a.obj", "# nothing\n"), "a.obj: the file has no faces, and no vertices");
}

TEST(Obj, AnLShapedFaceKeepsItsNotchEmpty) {
  const std::array<Vec2, 6> outline{{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}};
  for (const Vec2 shift : {Vec2{0, 0}, Vec2{-10, 5}}) {
    for (size_t variant = 0; variant < 12; ++variant) {
      std::string text;
      for (size_t i = 0; i < 6; ++i) {
        const Vec2 p = outline[(variant + (variant < 6 ? i : 6 - i)) % 6];
        text += fmt::format("v {} {} 0\n", p.x + shift.x, p.y + shift.y);
      }
      const SceneDescription scene = read_bare("l.obj", text + "f 1 2 3 4 5 6\n");
      float area = 0;
      for (const Triangle& triangle : scene.shapes.of<Triangle>()) {
        EXPECT_EQ(triangle.area_vector().z > 0, variant < 6);
        area += length(triangle.area_vector()) / 2;
      }
      EXPECT_EQ(area, 3) << text;
    }
  }
}

TEST(Obj, ANotchStaysEmptyAmongThousandsOfCorners) {
  const std::array<Vec2, 7> outline{{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 0}}};
  std::string text;
  std::string face = "f";
  for (size_t i = 0; i < size_t{6} * 512; ++i) {
    const float share = static_cast<float>(i % 512) / 512;
    text += fmt::format("v {} {} 0\n", lerp(outline[i / 512].x, outline[i / 512 + 1].x, share),
                        lerp(outline[i / 512].y, outline[i / 512 + 1].y, share));
    face += fmt::format(" {}", i + 1);
  }
  const SceneDescription scene = read_bare("l.obj", text + face);
  double area = 0;
  for (const Triangle& triangle : scene.shapes.of<Triangle>())
    area += length(triangle.area_vector()) / 2;
  EXPECT_NEAR(area, 3, 1e-5);
}

TEST(Obj, ASurveyFarFromItsOriginKeepsItsMillimetres) {
  const SceneDescription scene = read_bare(
      "utm.obj", "v 500000 5000000 0\nv 500000.001 5000000 0\nv 500000 5000000.001 0\nf 1 2 3\n");
  EXPECT_TRUE(near(corners_of(scene).at(2), {0, 0.001F, 0}, 1e-8F));
}

TEST(Obj, TheWholeFileDecidesTheRangeOfItsColours) {
  const auto first_color = [](const std::string& first, const std::string& last) {
    return read_bare("a.obj",
                     "v 0 0 0 " + first + "\nv 1 0 0 0 0 0\nv 0 1 0\nf 1 2 3\nv 2 2 2 " + last)
        .details.at(0)
        .corners;
  };
  EXPECT_TRUE(near(first_color("1 1 1", "200 180 90")[0].color.unpack(), Rgb::all(3e-4F), 1e-4F));
  EXPECT_EQ(first_color("1 1 1", "200 180 90")[2].color.unpack(), Rgb::all(1));
  EXPECT_EQ(first_color("1 0 1", "0.5 0 0")[0].color.unpack(), (Rgb{1, 0, 1}));
  EXPECT_EQ(first_color("1 0 1", "2.5 0 0")[0].color.unpack(), (Rgb{1, 0, 1}));
}

TEST(Obj, VerticesAloneArePointsAndLinesAreAWarning) {
  const SceneDescription cloud = read_bare("a.obj", "vn 0 0 1\nv 0 0 0 1 0 0\nv 1 0 0 0 0 1\n");
  EXPECT_EQ(sphere_albedo(cloud, 1), (Rgb{0, 0, 1}));
  EXPECT_THAT(cloud.warnings, warns_only_of("showing its vertices as points"));
  EXPECT_THAT(read_bare("a.obj", std::string(cube_obj) + "l 1 7\n").warnings,
              warns_only_of("leaving out lines"));
}

class ObjWithMtl : public testing::Test {
 protected:
  [[nodiscard]] SceneDescription read(std::string_view mtl,
                                      std::string_view integrator = "path") const {
    std::filesystem::create_directories(folder_ / "model/maps");
    folder_.write("model/maps/red tile.ppm", "P3 1 1 255 255 0 0");
    folder_.write("model/my look.mtl", mtl);
    folder_.write("model/a.obj",
                  "mtllib my look.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Brushed steel\nf 1 2 3\n");
    return parse_scene(
        fmt::format(
            R"({{"integrator": "{}", "objects": [{{"type": "mesh", "file": "model/a.obj"}}]}})",
            integrator),
        folder_ / "scene.json");
  }

  static Material material_in(const SceneDescription& scene) {
    return scene.materials.at(scene.shape_materials.of<Triangle>().at(0).index());
  }

 private:
  TemporaryFolder folder_;
};

TEST_F(ObjWithMtl, FindsTexturesThroughSpacesBackslashesAndOptions) {
  for (const std::string& mtl : untidy_copies("Kd 0.5 1 1\n")) {
    const SceneDescription scene = read(
        "newmtl Brushed\nKd 0 0 0\nnewmtl Brushed steel\nmap_Kd -s 1 1 1 -clamp off .\\maps\\red "
        "Tile.PPM\n" +
        replaced(mtl, "\xEF\xBB\xBF", ""));
    const Palette palette{scene.textures.data(), scene.image_words.data(), nullptr};
    EXPECT_EQ(palette.color_at(material_in(scene).as<Lambertian>().albedo, {}), (Rgb{0.5F, 0, 0}));
    EXPECT_TRUE(scene.warnings.empty());
  }
}

TEST_F(ObjWithMtl, BecomesPhongUnderWhittedAndItsNearestKindOtherwise) {
  const std::string_view mtl =
      "newmtl Brushed steel\nKa 0.1\nKd 0.2 0.3 0.4\nKs 0.5 0.5 0.5\nNs 30\n";
  const auto phong = material_in(read(mtl, "whitted")).as<Phong>();
  EXPECT_EQ((Vec3{phong.ambient.color.z, phong.diffuse.color.y, phong.specular.color.x}),
            (Vec3{0.1F, 0.3F, 0.5F}));
  EXPECT_EQ(phong.shininess, 30);
  EXPECT_EQ(material_in(read(mtl)).as<Principled>().roughness.color.y, 0.5F);
  EXPECT_EQ(emitter(material_in(read("newmtl Brushed steel\nKe 17 12 4\n"))).radiance.color,
            (Rgb{17, 12, 4}));
  EXPECT_TRUE(material_in(read("newmtl Brushed steel\nillum 7\nNi 1.4\n")).is<Dielectric>());
}

TEST_F(ObjWithMtl, AMissingTextureWarnsAndABadNumberFails) {
  EXPECT_THAT(read("newmtl Brushed steel\nmap_Kd gone.png\n").warnings,
              testing::ElementsAre(testing::HasSubstr("model/gone.png")));
  EXPECT_THAT(error_from([&] { return read("newmtl a\nKd red\n"); }),
              testing::HasSubstr("my look.mtl: line 2: expected a number"));
}

}  // namespace
}  // namespace raykiln::test
