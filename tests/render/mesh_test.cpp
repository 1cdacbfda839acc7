#include "tests/support/every_backend.h"
#include "tests/support/gltf_square.h"
#include "tests/support/models.h"
#include "tests/support/scene_text.h"

namespace raykiln::test {
namespace {

SceneDescription with_obj(std::string_view obj, std::string_view json) {
  const TemporaryFolder folder;
  folder.write("a.obj", obj);
  return parse_scene(json, folder / "scene.json");
}

TEST_P(EveryBackend, AClosedMeshIsWatertightAtEdgesAndCorners) {
  for (const float albedo : {0.0F, 1.0F}) {
    SceneDescription scene = with_obj(
        cube_obj,
        fmt::format(
            R"({{"image": {{"width": 33, "height": 33, "spp": 1, "max_depth": 8, "sample_at": [0.5, 0.5]}},
      "objects": [{{"type": "mesh", "file": "a.obj", "material": {{"type": "lambertian", "albedo": {}}}}}]}})",
            albedo));
    for (const Vec3d from : {Vec3d{}, Vec3d{0.3, -0.2, 0.7}}) {
      for (const Vec3d target : {Vec3d{1, 1, 1}, Vec3d{-1, 1, -1}, Vec3d{1, 0, -1}, Vec3d{0, 0, 1},
                                 Vec3d{0.5, -1, 0.5}}) {
        for (const double vfov : {1e-4, 90.0}) {
          scene.view = {.from = from, .at = target, .vfov = vfov};
          EXPECT_TRUE(is_uniform(render(scene), 0));
        }
      }
    }
  }
}

TEST_P(EveryBackend, FlatTrianglesAreSeenAndEmptyOnesAreHarmless) {
  std::string grid = "v 0 0 0\nv 1 1 1\nf 1 1 2\nf 2 2 2\nv 2 2 2\nf 1 2 3\n";
  for (int i = 0; i < 64; ++i) {
    grid += fmt::format("v {0} 0 {1}\nv {0} 0 {3}\nv {2} 0 {3}\nv {2} 0 {1}\nf -4 -3 -2 -1\n",
                        i % 8 - 4, i / 8 - 4, i % 8 - 3, i / 8 - 3);
  }
  // The pixels' centres fall exactly on the grid's corners.
  const MapView view{.pixels = 7, .side = 7};
  EXPECT_TRUE(is_uniform(
      render(with_obj(
          grid,
          view.of(fmt::format(R"("objects": [{{"type": "mesh", "file": "a.obj", "material": {}}}])",
                              glowing("2"))))),
      2));
}

TEST_P(EveryBackend, SpecksAndNeedlesHideNothingAroundThem) {
  // Seen from afar a speck's corners round to one point, and so do a needle's seen end on.
  for (const std::string_view corners :
       {"v 0 0 0\nv 1e-9 0 0\nv 0 1e-9 0\n", "v 0 0 0\nv .06 .07 .1\nv .18 .21 .3\n"}) {
    std::string obj;
    for (int i = 0; i < 20; ++i) obj += fmt::format("{}f -3 -2 -1\n", corners);
    const SceneDescription scene =
        with_obj(obj, R"({"image": {"width": 96, "height": 96, "spp": 16},
      "camera": {"from": [6, 7, 10], "at": [0, 0, 0], "projection": "orthographic", "view_height": 1},
      "background": {"type": "constant", "color": 1},
      "objects": [{"type": "mesh", "file": "a.obj", "material": {"type": "lambertian", "albedo": 0}}]})");
    EXPECT_TRUE(is_uniform(render(scene), 1)) << corners;
  }
}

TEST_P(EveryBackend, EmissiveTrianglesLightLikeTheQuadTheyCover) {
  const auto floor_under = [](std::string_view lamp) {
    return render(with_obj(
        "v 1 1 0\nv 2 1 0\nv 2 1 1\nv 1 1 1\nf 1 2 3 4\n",
        MapView{.spp = 256}.of(fmt::format(
            R"("objects": [{}, {{{}, "material": {{"type": "emissive", "radiance": 5, "two_sided": false}}}}])",
            floor_of(R"({"type": "lambertian", "albedo": 1})"), lamp))));
  };
  const Image expected =
      floor_under(R"("type": "quad", "corner": [1, 1, 0], "u": [1, 0, 0], "v": [0, 0, 1])");
  EXPECT_TRUE(same_pixels(floor_under(R"("type": "mesh", "file": "a.obj")"), expected, 0.03F));
  EXPECT_TRUE(near(mean_of(floor_under(
                       R"("type": "mesh", "file": "a.obj", "transform": [{"scale": [-1, 1, 1]}])")),
                   mean_of(expected), 2e-3F));
}

TEST_P(EveryBackend, SmoothNormalsAndNormalMapsTurnTheShading) {
  const TemporaryFolder folder;
  folder.write("a.obj",
               "v -2 0 2\nv 2 0 2\nv 2 0 -2\nv -2 0 -2\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nvn 0 1 "
               "0\nvn 0.28 0.96 0\nf 1/1/1 2/2/1 3/3/1 4/4/1\n");
  folder.write("b.obj", replaced(folder.read("a.obj"), "/1 ", "/2 ").append("\n"));
  folder.write("b.obj", replaced(folder.read("b.obj"), "4/4/1", "4/4/2"));
  folder.write("n.ppm", "P3 1 1 100 50 64 98");  // (0, 0.28, 0.96), and v runs towards -z.
  const auto shade = [&](std::string_view object) {
    return render(parse_scene(
        MapView{.pixels = 1}.of(fmt::format(R"("integrator": "whitted", "objects": [{{{}}}],
      "lights": [{{"type": "directional", "direction": [-1, -2, 2], "intensity": 3}}])",
                                            object)),
        folder / "s.json"));
  };
  EXPECT_TRUE(
      is_uniform(shade(R"("type": "mesh", "file": "b.obj")"), 0.5F * (0.28F + 2 * 0.96F), 1e-5F));
  const std::string mapped =
      R"("material": {"type": "principled", "base_color": 0.5, "ior": 1, "normal_map": {"type": "image", "file": "n.ppm"}})";
  for (const std::string shape : {R"("type": "mesh", "file": "a.obj", )",
                                  R"("type": "plane", "point": [0, 0, 0], "normal": [0, 1, 0], )",
                                  R"("type": "box", "min": [-1, -1, -1], "max": [1, 0, 1], )"}) {
    EXPECT_TRUE(is_uniform(shade(shape + mapped), 0.5F * (2 * 0.96F + 2 * 0.28F), 1e-4F)) << shape;
  }
}

TEST_P(EveryBackend, AConcaveMeshHoldsAMedium) {
  // Two cubes, one above the other and both wound inside out.
  std::string obj;
  for (const int y : {0, 5}) {
    for (int corner = 0; corner < 8; ++corner)
      obj += fmt::format("v {} {} {}\n", corner % 2 * 2 - 1, y + corner / 2 % 2 * 2,
                         corner / 4 * 2 - 1);
    obj +=
        "f -8 -7 -5 -6\nf -4 -2 -1 -3\nf -8 -4 -3 -7\nf -6 -5 -1 -2\nf -8 -6 -2 -4\nf -7 -3 -1 "
        "-5\n";
  }
  const std::string json = MapView{.pixels = 1, .spp = 4096, .max_depth = 1, .background = 1}.of(
      R"("objects": [{"type": "mesh", "file": "a.obj", "medium": {"density": 0.125, "albedo": 0}, "transform": [{"scale": [1, 2, 1]}]}])");
  SceneDescription scene = with_obj(obj, json);
  EXPECT_TRUE(is_uniform(render(scene), std::exp(-1.0F), 1e-3F));
  scene.view.from = {0, 12, 0};
  EXPECT_TRUE(is_uniform(render(scene), std::exp(-0.75F), 1e-3F));
  EXPECT_THAT(error_from([&] { with_obj(replaced(obj, "f -7 -3 -1 -5\n", ""), json); }),
              testing::HasSubstr("objects[0].medium: a medium needs a closed shape"));
}

TEST_P(EveryBackend, ShellsOfAMeshMayTouchOrOverlapInAMedium) {
  for (const std::string_view top : {"3", "2"}) {
    // The second cube spans y from top - 2 to top. The ray runs through its faces' diagonals.
    std::string second =
        replaced(replaced(std::string(cube_obj), " 1 -1\n", fmt::format(" {} -1\n", top)), " 1 1\n",
                 fmt::format(" {} 1\n", top));
    for (const std::string_view z : {"-1", "1"})
      second = replaced(second, fmt::format(" -1 {}\n", z),
                        fmt::format(" {}.0 {}\n", top == "3" ? 1 : 0, z));
    second =
        second.substr(0, second.find('f')) +
        "f 9 12 11 10\nf 13 14 15 16\nf 9 10 14 13\nf 12 16 15 11\nf 9 13 16 12\nf 10 11 15 14\n";
    const SceneDescription scene = with_obj(
        std::string(cube_obj) + second,
        MapView{.pixels = 1, .spp = 4096, .max_depth = 1, .background = 1}.of(
            R"("objects": [{"type": "mesh", "file": "a.obj", "medium": {"density": 0.25, "albedo": 0}}])"));
    EXPECT_TRUE(is_uniform(render(scene), std::exp(-1.0F), 1e-3F)) << top;
  }
}

TEST_P(EveryBackend, AHalfTransparentLampGivesHalfItsLight) {
  const auto floor_under = [](double opacity) {
    const TemporaryFolder folder;
    folder.write("a.mtl", fmt::format("newmtl a\nKd 0\nKe 1000\nd {}\n", opacity));
    folder.write("a.obj", "mtllib a.mtl\nusemtl a\nv 2 1 0\nv 2.1 1 0\nv 2 1 0.1\nf 1 2 3\n");
    return mean_of(render(parse_scene(
        MapView{.spp = 16}.of(fmt::format(R"("objects": [{}, {{"type": "mesh", "file": "a.obj"}}])",
                                          floor_of(R"({"type": "lambertian", "albedo": 1})"))),
        folder / "s.json")));
  };
  EXPECT_TRUE(near(2 * floor_under(0.5), floor_under(1), 1e-3F));
  EXPECT_GT(floor_under(1).x, 0.05);
}

TEST_P(EveryBackend, TheCameraAloneSeesThroughTheBackOfAOneSidedFace) {
  const TemporaryFolder folder;
  // How many copies there are decides whether they are loose, in the world's tree or instanced.
  const auto seen = [&](bool is_double_sided, double degrees, int copies, int faces,
                        std::string_view light) {
    GltfSquare file;
    file.set_material({{"doubleSided", is_double_sided},
                       {"pbrMetallicRoughness", {{"baseColorFactor", {0, 0, 0, 1}}}},
                       {"extensions", {{"KHR_materials_unlit", nlohmann::json::object()}}}});
    for (int i = 1; i < faces; ++i) file["meshes"][0]["primitives"].push_back(file.primitive());
    folder.write("square.glb", file.glb());
    std::string objects = floor_of(R"({"type": "lambertian", "albedo": 1})");
    for (int i = 1; i <= copies; ++i) {
      objects += fmt::format(R"(, {{"type": "mesh", "file": "square.glb", "transform": [
        {{"rotate": {{"axis": [1, 0, 0], "degrees": {}}}}}, {{"translate": [0, {}, 0]}}]}})",
                             degrees, 2 + i);
    }
    folder.write(
        "scene.json",
        MapView{.side = 1, .max_depth = 2}.of(fmt::format(
            R"("objects": [{}], "lights": [{{"type": "directional", "direction": {}, "intensity": 4.442883}}])",
            objects, light)));
    return render(read_scene(folder / "scene.json"));
  };
  for (const auto& [copies, faces] : {std::pair{1, 1}, {1, 40}, {2, 40}}) {
    EXPECT_TRUE(is_uniform(seen(false, 0, copies, faces, "[1, -1, 0]"), 0));
    EXPECT_TRUE(is_uniform(seen(true, 180, copies, faces, "[1, -1, 0]"), 0));
    EXPECT_TRUE(is_uniform(seen(false, 180, copies, faces, "[1, -1, 0]"), 1, 1e-5F));
    EXPECT_TRUE(is_uniform(seen(false, 180, copies, faces, "[0, -1, 0]"), 0));
  }
}

TEST_P(EveryBackend, HalfClearWhitePrincipledKeepsItsEnergy) {
  const Image image = render(MapView{.spp = 256, .background = 1}.of(
      R"("objects": [{"type": "sphere", "center": [0, 0, 0], "radius": 1,
    "material": {"type": "principled", "base_color": 1, "roughness": 0, "transmission": 0.5}}])"));
  EXPECT_TRUE(is_uniform(image, 1, 0.03F));
}

TEST_P(EveryBackend, NearlySmoothWhiteMetalMakesAndLosesNoEnergy) {
  for (const double roughness : {0.0, 1e-4, 0.01}) {
    const Image image = render(MapView{.pixels = 16, .spp = 64, .background = 1}.of(
        fmt::format(R"("objects": [{{"type": "sphere", "center": [0, 0, 0], "radius": 1,
      "material": {{"type": "principled", "base_color": 1, "metallic": 1, "roughness": {}}}}}])",
                    roughness)));
    const auto [least, most] = std::ranges::minmax(image.pixels, {}, &Rgb::x);
    EXPECT_LE(most.x, 1.000001) << roughness;
    EXPECT_GE(least.x, 0.99) << roughness;
  }
}

TEST_P(EveryBackend, SmoothPrincipledTransmissionIsGlass) {
  const auto ball = [](std::string_view material) {
    return render(fmt::format(R"({{"image": {{"width": 8, "height": 8, "spp": 2048}},
      "objects": [{{"type": "sphere", "center": [0, 0, 0], "radius": 1, "material": {}}}]}})",
                              material));
  };
  EXPECT_TRUE(same_pixels(
      ball(R"({"type": "principled", "base_color": 1, "roughness": 0, "transmission": 1})"),
      ball(R"({"type": "dielectric"})"), 3e-3F));
}

}  // namespace
}  // namespace raykiln::test
