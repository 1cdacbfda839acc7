// Surfaces that lie on one another, and smooth shapes that lie on their facets.

#include "tests/support/every_backend.h"
#include "tests/support/models.h"
#include "tests/support/scene_text.h"

namespace raykiln::test {
namespace {

TEST_P(EveryBackend, GlassShowsTheFloorHoweverItCameThere) {
  const TemporaryFolder folder;
  folder.write("glass.mtl", "newmtl clear\nillum 7\nNi 1.5\n");
  folder.write("glass.obj", "mtllib glass.mtl\nusemtl clear\n" + std::string(cube_obj));
  folder.write("cube.obj", cube_obj);
  const auto seen = [&](std::string_view object, double floor, double gap = 0) {
    folder.write("scene.json", fmt::format(R"({{"image": {{"width": 8, "height": 8, "spp": 64}},
      "camera": {{"from": [0.5, {0}, 1], "at": [0, {1}, 0], "vfov": 10}}, "background": {{"bottom": 0, "top": 1}},
      "materials": {{"glass": {{"type": "dielectric"}}}},
      "groups": {{"box": [{{"type": "box", "min": [-1, -1, -1], "max": [1, 1, 1]}}], "it": [{2}]}},
      "objects": [{{"type": "plane", "point": [0, {1}, 0], "normal": [0, 1, 0]}},
        {{"type": "instance", "group": "it", "transform": [{{"translate": [0, {3}, 0]}}]}},
        {{"type": "instance", "group": "it", "transform": [{{"translate": [{4}, {3}, 0]}}]}}]}})",
                                           floor + 6, floor, object, floor + 1 + gap, 500));
    return mean_of(render(read_scene(folder / "scene.json"))).x;
  };
  constexpr std::string_view box =
      R"({"type": "box", "min": [-1, -1, -1], "max": [1, 1, 1], "material": "glass"})";
  const float clear_of_it = seen(box, 0, 1e-3);
  for (const std::string_view object :
       {box,
        {R"({"type": "instance", "group": "box", "material": "glass"})"},
        {R"({"type": "mesh", "file": "glass.obj"})"},
        {R"({"type": "mesh", "file": "cube.obj", "material": "glass"})"}}) {
    for (const double floor : {0.0, 0.3, 300.7})
      EXPECT_NEAR(seen(object, floor), clear_of_it, 0.02 * clear_of_it)
          << object << " at " << floor;
  }
}

TEST_P(EveryBackend, GlassThatTouchesOtherThingsVanishesInAWhiteFurnace) {
  const TemporaryFolder folder;
  folder.write("cube.obj", cube_obj);
  const auto box = [](std::string_view low, std::string_view high, std::string_view material) {
    return fmt::format(R"({{"type": "box", "min": {}, "max": {}, "material": "{}"}})", low, high,
                       material);
  };
  const auto cube = [](double x) {
    return fmt::format(
        R"({{"type": "mesh", "file": "cube.obj", "material": "glass", "transform": [{{"translate": [{}, 0, 0]}}]}})",
        x);
  };
  for (
      const std::string& objects :
      {box("[-1, 0, -1]", "[0.2, 1, 1]", "glass") + "," +
           box("[-0.2, 0, -1]", "[1, 1, 1]", "glass"),
       cube(-0.6) + "," + cube(0.6),
       box("[-1, 0, -1]", "[1, 0.05, 1]", "glass") + "," +
           box("[-9, -9, -9]", "[9, 0, 9]", "white"),
       box("[-9, -9, -9]", "[9, 0, 9]", "white") +
           R"(, {"type": "quad", "corner": [-1, 0, -1], "u": [2, 0, 0], "v": [0, 0, 2], "material": "sheet"})"}) {
    folder.write(
        "scene.json",
        fmt::format(R"({{"image": {{"width": 16, "height": 16, "spp": 16, "max_depth": 999}},
      "camera": {{"from": [2, 3, 4], "at": [0, 0.3, 0], "vfov": 25}}, "background": {{"type": "constant", "color": 1}},
      "materials": {{"glass": {{"type": "dielectric"}}, "white": {{"type": "lambertian", "albedo": 1}},
        "sheet": {{"type": "principled", "base_color": 1, "roughness": 0, "transmission": 1, "thin_walled": true}}}},
      "objects": [{}]}})",
                    objects));
    EXPECT_TRUE(near(mean_of(render(read_scene(folder / "scene.json"))), Rgb::all(1), 5e-3F))
        << objects;
  }
}

TEST_P(EveryBackend, ThinGlassMakesNoHoleInWhatItLiesOn) {
  const std::string objects =
      floor_of(R"({"type": "lambertian", "albedo": 0})") +
      R"(, {"type": "quad", "corner": [-1, 0, -1], "u": [2, 0, 0], "v": [0, 0, 2], "material":
           {"type": "principled", "base_color": 1, "roughness": 0, "transmission": 1, "thin_walled": true}})";
  EXPECT_TRUE(is_uniform(render(MapView{.side = 1, .spp = 256, .background = 1}.of(
                             fmt::format(R"("objects": [{}])", objects))),
                         0.04F, 0.01F));
}

std::string facing(double height, std::string_view objects) {
  return fmt::format(R"({{"image": {{"width": 8, "height": 8, "spp": 4, "max_depth": 1}},
    "camera": {{"from": [0.3, {}, 0.2], "at": [0, 0, 0], "projection": "orthographic", "view_height": 1}},
    "background": {{"type": "constant", "color": 0}}, "objects": [{}]}})",
                     height, objects);
}

/// It faces down.
constexpr std::string_view lamp_at_zero =
    R"({"type": "quad", "corner": [-1, 0, -1], "u": [2, 0, 0], "v": [0, 0, 2], "material": {"type": "emissive", "radiance": 1}})";

TEST_P(EveryBackend, ALampOnAWallIsOnTheSideThatItFaces) {
  const std::string objects = fmt::format(
      R"({{"type": "quad", "corner": [-5, 0, -5], "u": [10, 0, 0], "v": [0, 0, 10]}}, {})",
      lamp_at_zero);
  for (const double distance : {2.0, 2e4}) {
    EXPECT_TRUE(is_uniform(render(facing(-distance, objects)), 1));
    EXPECT_TRUE(is_uniform(render(facing(distance, objects)), 0));
  }
}

TEST_P(EveryBackend, ATwoSidedLampThatFacesIntoItsWallStillShines) {
  for (
      const std::string_view around :
      {R"({"type": "plane", "point": [0, 0, 0], "normal": [0, 1, 0]})",
       R"({"type": "box", "min": [-5, 0, -5], "max": [5, 5, 5]})",
       R"({"type": "quad", "corner": [-5, 0, -5], "u": [10, 0, 0], "v": [0, 0, 10]}, {"type": "box", "min": [-5, -9, -5], "max": [5, -0.1, 5]})",
       R"({"type": "box", "min": [-5, -0.2, -5], "max": [5, 0, 5]}, {"type": "sphere", "center": [3, 1, 3], "radius": 1})"})
    EXPECT_TRUE(is_uniform(render(facing(2, fmt::format("{}, {}", around, lamp_at_zero))), 1))
        << around;
}

TEST_P(EveryBackend, AGlowingFaceOfAMeshShowsOnItsCeiling) {
  const TemporaryFolder folder;
  folder.write("room.mtl", "newmtl wall\nKd 0 0 0\nnewmtl lamp\nKd 0 0 0\nKe 1 1 1\n");
  folder.write("room.obj",
               "mtllib room.mtl\nv -4 0 -4\nv 4 0 -4\nv 4 0 4\nv -4 0 4\nv -1 0 -1\nv 1 0 -1\nv 1 "
               "0 1\nv -1 0 1\n"
               "usemtl wall\nf 1 2 3 4\nusemtl lamp\nf 5 6 7 8\n");
  folder.write("scene.json", facing(-2, R"({"type": "mesh", "file": "room.obj"})"));
  EXPECT_TRUE(is_uniform(render(read_scene(folder / "scene.json")), 1));
}

TEST_P(EveryBackend, OfTwoCopiesOfAShapeTheFirstShows) {
  const TemporaryFolder folder;
  std::string points;
  for (int i = 0; i < 400; ++i)
    points += fmt::format("{} 0 {}\n", i % 20 * 0.1 - 1, std::floor(i / 20.0) * 0.1 - 1);
  folder.write("a.xyz", points);
  folder.write("b.xyz", points);
  // One file makes two instances, and two files make twin spheres.
  for (const std::string_view second : {"a.xyz", "b.xyz"}) {
    folder.write(
        "scene.json",
        MapView{.pixels = 23, .side = 1.7}.of(fmt::format(
            R"("objects": [{{"type": "particles", "file": "a.xyz", "radius": 0.08, "material": {{"type": "lambertian", "albedo": 0}}}},
                      {{"type": "particles", "file": "{}", "radius": 0.08, "material": {{"type": "lambertian", "albedo": 1}}}}],
           "lights": [{{"type": "directional", "direction": [0, -1, 0], "intensity": 1}}])",
            second)));
    EXPECT_TRUE(is_uniform(render(read_scene(folder / "scene.json")), 0)) << second;
  }
}

/// A unit ball of 128 quadrilaterals, with the sphere's normals.
std::string coarse_ball() {
  std::string text;
  int count = 0;
  const auto next = [&](int ring, int step) {
    const double down = std::numbers::pi * ring / 8;
    const double round = std::numbers::pi * (step % 16) / 8;
    const double radius = ring % 8 == 0 ? 0 : std::sin(down);
    text += fmt::format("v {0} {1} {2}\nvn {0} {1} {2}\n", radius * std::cos(round), std::cos(down),
                        radius * std::sin(round));
    return fmt::format(" {0}//{0}", ++count);
  };
  for (int ring = 0; ring < 8; ++ring) {
    for (int step = 0; step < 16; ++step) {
      const std::array face{next(ring, step), next(ring, step + 1), next(ring + 1, step + 1),
                            next(ring + 1, step)};
      text += "f" + face[0] + face[1] + face[2] + face[3] + "\n";
    }
  }
  return text;
}

TEST_P(EveryBackend, TheShadowOnASmoothMeshHasNoSteps) {
  const TemporaryFolder folder;
  folder.write("ball.obj", coarse_ball());
  const MapView view{.pixels = 48, .side = 1.2, .max_depth = 2};
  // The second use makes it an instance, in a space of another size.
  for (const std::string_view more :
       {"",
        R"(, {"type": "mesh", "file": "ball.obj", "transform": [{"translate": [0, -99, 0]}]})"}) {
    folder.write(
        "scene.json",
        view.of(fmt::format(
            R"("lights": [{{"type": "directional", "direction": [-3, -1, -1], "intensity": 6.283185}}],
           "objects": [{{"type": "mesh", "file": "ball.obj", "transform": [{{"scale": 3}}]}}{}])",
            more)));
    SceneDescription scene = read_scene(folder / "scene.json");
    scene.view.view_height = 3 * view.side;
    const auto on_a_sphere = [&](uint32_t x, uint32_t y) {
      Vec3d normal = view.under(x, y);
      normal.y = std::sqrt(1 - dot(normal, normal));
      return Rgb::all(static_cast<float>(std::max(dot(normal, normalize(Vec3d{3, 1, 1})), 0.0)));
    };
    EXPECT_TRUE(matches(render(scene), on_a_sphere, 0.045F));
  }
}

TEST_P(EveryBackend, SmoothGlassHasNoDarkRim) {
  const TemporaryFolder folder;
  folder.write("ball.obj", coarse_ball());
  folder.write(
      "scene.json",
      MapView{.pixels = 24, .spp = 64, .max_depth = 2000, .background = 1}.of(
          R"("objects": [{"type": "mesh", "file": "ball.obj", "material": {"type": "dielectric"}}])"));
  EXPECT_TRUE(is_uniform(render(read_scene(folder / "scene.json")), 1, 0.07F));
}

}  // namespace
}  // namespace raykiln::test
