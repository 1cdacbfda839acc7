#include <nlohmann/json.hpp>

#include "host/image/compare.h"
#include "tests/support/every_backend.h"
#include "tests/support/files.h"
#include "tests/support/scene_text.h"

namespace raykiln::test {
namespace {

TEST_P(EveryBackend, AFurnaceCubeShowsItsAlbedoHoweverTurned) {
  const MapView view{.pixels = 32, .side = 1.4, .spp = 16, .background = 1};
  for (const int degrees : {0, 45, 75, 180}) {
    EXPECT_TRUE(
        is_uniform(render(view.of(fmt::format(
                       R"("objects": [{{"type": "box", "min": [-1, -1, -1], "max": [1, 1, 1],
      "transform": [{{"rotate": {{"axis": [1, 2, 3], "degrees": {}}}}}]}}])",
                       degrees))),
                   0.5F))
        << degrees;
  }
}

TEST_P(EveryBackend, ABallIsTheSameByCentreOrByTransform) {
  const auto ball = [](std::string_view placement) {
    return render(fmt::format(
        R"({{"image": {{"width": 16, "height": 16, "spp": 16}}, "camera": {{"from": [0, 0, 9], "at": [1, 2, 3]}},
      "objects": [{{"type": "sphere", "material": {{"type": "dielectric"}}, {}}}]}})",
        placement));
  };
  const Image plain = ball(R"("center": [1, 2, 3], "radius": 2)");
  EXPECT_TRUE(same_pixels(
      ball(R"("center": [0, 0, 0], "radius": 2, "transform": [{"translate": [1, 2, 3]}])"), plain));
  // Steps apply first to last, and a quarter turn about z takes +x to +y.
  EXPECT_TRUE(same_pixels(ball(R"("center": [1, 0, 0], "radius": 1, "transform": [{"scale": 2},
    {"rotate": {"axis": [0, 0, 5], "degrees": 90}}, {"matrix": [1,0,0,1, 0,1,0,0, 0,0,1,3, 0,0,0,1]}])"),
                          plain));
}

TEST_P(EveryBackend, ATurnedSphereTurnsItsTexture) {
  const auto top = [](std::string_view transform) {
    return render(MapView{.pixels = 1}.of(fmt::format(
                      R"("objects": [{{"type": "sphere", "center": [0, 0, 0], "radius": 1,
      "material": {}, "transform": [{}]}}])",
                      glowing(R"({"type": "uv"})"), transform)))
        .at(0, 0);
  };
  EXPECT_TRUE(
      near(top(R"({"rotate": {"axis": [0, 0, 1], "degrees": 90}})"), {0.5F, 0.5F, 0}, 1e-5F));
  EXPECT_TRUE(
      near(top(R"({"rotate": {"axis": [1, 0, 0], "degrees": -90}})"), {0.25F, 0.5F, 0}, 1e-5F));
}

TEST_P(EveryBackend, AMovingSphereCoversAPixelForItsShareOfTheTime) {
  const Image image = render(MapView{.pixels = 1, .spp = 1024}.of(fmt::format(
      R"("objects": [{{"type": "sphere", "center": [-1, 0, 0], "center_end": [3, 0, 0], "radius": 0.5, "material": {}}}])",
      glowing("1"))));
  EXPECT_TRUE(is_uniform(image, 0.25F, 2e-3F));
}

/// The Cornell box and its camera, scaled along each axis.
SceneDescription scaled_cornell(Vec3d scale) {
  const char* const name = "cornell.json";
  nlohmann::json scene = nlohmann::json::parse(read_file(scenes_folder() / name));
  scene["image"].update({{"width", 48}, {"height", 48}, {"spp", 32}});
  for (nlohmann::json& object : scene["objects"])
    object["transform"].push_back({{"scale", {scale.x, scale.y, scale.z}}});
  for (const char* key : {"from", "at"}) {
    for (int axis = 0; axis < 3; ++axis)
      scene["camera"][key][axis] = scene["camera"][key][axis].get<double>() * scale[axis];
  }
  return parse_scene(scene.dump(), name);
}

TEST_P(EveryBackend, AMirroredSceneWithAOneSidedLightGivesTheMirrorImage) {
  Image mirrored = render(scaled_cornell({-1, 1, 1}));
  for (uint32_t y = 0; y < 48; ++y)
    std::ranges::reverse(std::span(mirrored.pixels).subspan(size_t{48} * y, 48));
  EXPECT_GT(mean_of(mirrored).x, 0.1);
  EXPECT_TRUE(agree_within_noise(mirrored, render(scaled_cornell({1, 1, 1}))));
}

TEST_P(EveryBackend, TheCornellBoxIsTheSameAtAnyScale) {
  const Image usual = render(scaled_cornell(Vec3d::all(1)));
  for (const double scale : {1e-15, 1e-6, 1e12}) {
    EXPECT_LT(measure_difference(render(scaled_cornell(Vec3d::all(scale))), usual).rmse, 2e-3)
        << scale;
  }
}

TEST_P(EveryBackend, GlassStandingOnAFloorDoesNotOpenIt) {
  for (const std::string_view integrator : {"path", "whitted"}) {
    EXPECT_TRUE(
        is_uniform(render(fmt::format(
                       R"({{"integrator": "{}", "image": {{"width": 32, "height": 32, "spp": 8}},
      "camera": {{"from": [2, 4, 3], "at": [0, 0.5, 0]}}, "background": {{"type": "constant", "color": 0}}, "objects": [
      {{"type": "box", "min": [-1, 0, -1], "max": [1, 1.3, 1], "material": {{"type": "dielectric"}}}},
      {{"type": "quad", "corner": [-99, 0, -99], "u": [198, 0, 0], "v": [0, 0, 198], "material": {{"type": "lambertian", "albedo": 0}}}},
      {{"type": "quad", "corner": [-3, -1, -3], "u": [6, 0, 0], "v": [0, 0, 6], "material": {}}}]}})",
                       integrator, glowing("1"))),
                   0));
  }
}

TEST_P(EveryBackend, NoLightLeaksIntoAFoggyRoomFarFromTheOrigin) {
  EXPECT_TRUE(is_uniform(
      render(
          R"({"image": {"width": 16, "height": 16, "spp": 128}, "camera": {"from": [1001, 1001, 1001], "at": [0, 0, 0]},
    "lights": [{"type": "directional", "direction": [1, -2, 3], "intensity": 100}],
    "objects": [{"type": "box", "min": [1000, 1000, 1000], "max": [1002, 1002, 1002],
                 "material": {"type": "lambertian", "albedo": 0.9}, "medium": {"density": 2, "albedo": 1}}]})"),
      0));
}

TEST_P(EveryBackend, NoLightLeaksIntoAClosedRoom) {
  const std::string_view walls = R"(
      {"type": "quad", "corner": [0, 0, 0], "u": [1, 0, 0], "v": [0, 1, 0], "material": "white", "transform": @},
      {"type": "quad", "corner": [0, 0, 0], "u": [0, 1, 0], "v": [0, 0, 1], "material": "white", "transform": @},
      {"type": "quad", "corner": [0, 0, 0], "u": [0, 0, 1], "v": [1, 0, 0], "material": "white", "transform": @},
      {"type": "quad", "corner": [1, 1, 1], "u": [-1, 0, 0], "v": [0, -1, 0], "material": "white", "transform": @},
      {"type": "quad", "corner": [1, 1, 1], "u": [0, -1, 0], "v": [0, 0, -1], "material": "white", "transform": @},
      {"type": "quad", "corner": [1, 1, 1], "u": [0, 0, -1], "v": [-1, 0, 0], "material": "white", "transform": @})";
  const std::string_view box =
      R"({"type": "box", "min": [0, 0, 0], "max": [1, 1, 1], "material": "white", "transform": @})";
  for (const std::string_view room : {walls, box}) {
    std::string objects(room);
    for (size_t at = 0; (at = objects.find('@')) != std::string::npos;) {
      objects.replace(
          at, 1,
          R"([{"rotate": {"axis": [1, 1, 1], "degrees": 33}}, {"translate": [2, 2, 2]}, {"scale": 1e-6}])");
    }
    // The view is a sliver around one corner, where rounding decides which wall is hit.
    EXPECT_TRUE(is_uniform(
        render(fmt::format(R"({{"image": {{"width": 32, "height": 32, "spp": 4, "max_depth": 12}},
      "camera": {{"from": [2.4e-6, 2.5e-6, 2.6e-6], "at": [3e-6, 3e-6, 3e-6], "vfov": 1e-3}},
      "materials": {{"white": {{"type": "lambertian", "albedo": 1}}}}, "objects": [{}]}})",
                           objects)),
        0))
        << room.size();
  }
}

}  // namespace
}  // namespace raykiln::test
