#include "host/backend/flatten.h"
#include "host/image/compare.h"
#include "tests/support/every_backend.h"
#include "tests/support/models.h"

namespace raykiln::test {
namespace {

/// The objects of one group. Each has @ where an outer transform's steps can go.
constexpr std::string_view furniture = R"(
  {"type": "mesh", "file": "a.obj", "transform": [{"scale": 0.3} @]},
  {"type": "sphere", "center": [1, 0, 0], "radius": 0.3, "material": "glass", "transform": [{"scale": 1} @]},
  {"type": "box", "min": [0, 0.5, 0], "max": [1, 0.7, 0.3], "material": "tiles", "transform": [{"scale": 1} @]},
  {"type": "quad", "corner": [0, -0.6, 0], "u": [1, 0, 0], "v": [0, 0.2, 1], "material": "tiles", "transform": [{"scale": 1} @]},
  {"type": "sphere", "center": [0, 0, 1], "radius": 0.2, "material": "lamp", "transform": [{"scale": 1} @]},
  {"type": "sphere", "center": [-1, 0, 0], "radius": 0.4, "medium": {"density": 2, "albedo": 0.5}, "transform": [{"scale": 1} @]})";

constexpr std::array<std::string_view, 3> placements{
    R"({"translate": [-2, 0, 0]})",
    R"({"scale": [-1, 2, 0.7]}, {"rotate": {"axis": [1, 2, 3], "degrees": 40}})",
    R"({"scale": 0.5}, {"translate": [2, 1, 0]})"};

SceneDescription furnished(std::string_view objects, std::string_view groups = "") {
  const TemporaryFolder folder;
  folder.write("a.obj", cube_obj);
  // A second name is a second file, which is not instanced.
  for (const char* copy : {"0.obj", "1.obj", "2.obj"}) folder.write(copy, cube_obj);
  return parse_scene(
      fmt::format(
          R"({{"image": {{"width": 48, "height": 24, "spp": 64}}, "camera": {{"from": [0, 2, 6], "at": [0, 0, 0]}},
    "materials": {{"glass": {{"type": "dielectric"}}, "lamp": {{"type": "emissive", "radiance": 4}}, "red": {{"type": "lambertian", "albedo": [1, 0, 0]}},
                   "tiles": {{"type": "lambertian", "albedo": {{"type": "checker", "size": 0.37, "even": {{"type": "uv"}}, "odd": 0.9}}}}}},
    "groups": {{{}}}, "objects": [{}]}})",
          groups, objects),
      folder / "scene.json");
}

TEST_P(EveryBackend, InstancesLookLikeTheObjectsThemselves) {
  std::string instances;
  std::string copies;
  for (size_t i = 0; i < placements.size(); ++i) {
    instances += fmt::format(R"({} {{"type": "instance", "group": "outer", "transform": [{}]}})",
                             i > 0 ? "," : "", placements[i]);
    copies += (i > 0 ? "," : "") +
              replaced(replaced(std::string(furniture), "@", fmt::format(", {}", placements[i])),
                       "a.obj", fmt::format("{}.obj", i));
  }
  const SceneDescription instanced = furnished(
      instances, fmt::format(R"("outer": [{{"type": "instance", "group": "set"}}], "set": [{}])",
                             replaced(std::string(furniture), "@", "")));
  ASSERT_EQ(instanced.shapes.of<Instance>().size(), 6);
  const Image expected = render(furnished(copies));
  EXPECT_TRUE(agree_within_noise(render(instanced), expected));
  EXPECT_LT(measure_difference(render(instanced), expected).rmse, 0.015);
}

TEST_P(EveryBackend, AnInstancesMaterialReplacesItsGroups) {
  const std::string_view group =
      R"("cube": [{"type": "mesh", "file": "a.obj", "material": "glass"}])";
  SceneDescription scene = furnished(R"({"type": "instance", "group": "cube", "material": "red"},
                             {"type": "instance", "group": "cube", "transform": [{"translate": [0, 0, -999]}]})",
                                     group);
  scene.background = {Rgb::all(1), Rgb::all(1)};
  EXPECT_TRUE(near(render(scene).at(24, 12), {1, 0, 0}, 1e-6F));
}

TEST(Instances, StoreTheirGeometryOnce) {
  std::string instances = R"({"type": "instance", "group": "cube"})";
  for (int i = 1; i < 1000; ++i)
    instances += fmt::format(
        R"(, {{"type": "instance", "group": "cube", "transform": [{{"translate": [{}, 0, 0]}}]}})",
        i);
  const HostScene flat =
      flatten_for_kernel(furnished(instances, R"("cube": [{"type": "mesh", "file": "a.obj"}])"));
  EXPECT_EQ(flat.shapes.of<Triangle>().size(), 12);
  EXPECT_EQ(flat.shapes.of<Instance>().size(), 1000);
}

}  // namespace
}  // namespace raykiln::test
