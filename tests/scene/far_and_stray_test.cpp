#include "host/backend/flatten.h"
#include "host/scene/place_camera.h"
#include "raykiln/render.h"
#include "tests/support/particles.h"

namespace raykiln::test {
namespace {

constexpr Vec3d survey_corner{512'345.5, 310, 5'412'345.25};

/// Ten by ten points, a tenth apart.
std::string survey_rows(Vec3d corner) {
  std::string rows;
  for (int row = 0; row < 10; ++row) {
    for (int i = 0; i < 10; ++i)
      rows +=
          fmt::format("{:.6f} {:.6f} {:.6f}\n", corner.x + 0.1 * i, corner.y, corner.z + 0.1 * row);
  }
  return rows;
}

double mean_gap(const Picture& a, const Picture& b) {
  double sum = 0;
  for (size_t i = 0; i < a.values.size(); ++i) sum += std::abs(a.values[i] - b.values[i]);
  return sum / static_cast<double>(a.values.size());
}

TEST(FarFromTheOrigin, ABareFileTakesACameraInItsOwnCoordinates) {
  const auto look = [](Vec3d corner) {
    const TemporaryFolder folder;
    folder.write("a.xyz", survey_rows(corner));
    const auto point = [&](Vec3d offset) {
      return std::bit_cast<std::array<double, 3>>(corner + offset);
    };
    return render(
        Scene::load(
            folder / "a.xyz",
            {.width = 32, .spp = 4, .from = point({0.5, 2, 1}), .at = point({0.5, 0, 0.5})}),
        {.device = "cpu"});
  };
  EXPECT_LT(mean_gap(look({}), look(survey_corner)), 0.002);
}

TEST(FarFromTheOrigin, ASceneMovesItsShapesLampsAndCheckersAlong) {
  const auto look = [](Vec3d corner) {
    const TemporaryFolder folder;
    folder.write("a.xyz", survey_rows(corner));
    const auto point = [&](Vec3d p) {
      return fmt::format("[{}, {}, {}]", corner.x + p.x, corner.y + p.y, corner.z + p.z);
    };
    const std::string json = fmt::format(
        R"({{"image": {{"width": 32, "height": 32, "spp": 4}}, "camera": {{"from": {}, "at": {}}},
            "lights": [{{"type": "point", "position": {}, "intensity": 1}}],
            "objects": [{{"type": "plane", "point": {}, "normal": [0, 1, 0], "material": {{"type": "lambertian",
                          "albedo": {{"type": "checker", "size": 0.3, "even": 0, "odd": 1}}}}}},
                        {{"type": "particles", "file": "a.xyz", "radius": 0.03}}]}})",
        point({0.5, 2, 1}), point({0.5, 0, 0.5}), point({0.3, 0.7, 0.3}), point({0, -0.1, 0}));
    return render(Scene::parse(json, folder / ""), {.device = "cpu"});
  };
  // A whole number of the checker's periods apart.
  const Vec3d near_corner{0.07, 0, 0.11};
  EXPECT_LT(mean_gap(look(near_corner), look(near_corner + Vec3d{600'000, 300, 5'400'000})), 0.002);
}

TEST(FarFromTheOrigin, ADistantFileLeavesTheCamerasSurroundingsAlone) {
  const TemporaryFolder folder;
  folder.write("a.xyz", survey_rows(survey_corner));
  const SceneDescription scene = parse_scene(
      R"({"camera": {"from": [0, 0, 1], "at": [0, 0, 0]}, "objects": [{"type": "particles", "file": "a.xyz"}]})",
      folder / "s.json");
  EXPECT_EQ(scene.origin, Vec3d{});
}

TEST(StrayPoints, ChangeNeitherTheRadiusNorTheFraming) {
  std::string misses;
  for (int i = 0; i < 500; ++i) misses += "0 0 0\n";
  for (const auto& [corner, strays] : {std::pair<Vec3d, std::string>{{}, "1e9 0 0\n"},
                                       {{}, "9 2 -7\n"},
                                       {survey_corner, misses}}) {
    const SceneDescription clean = read_bare("a.xyz", survey_rows(corner));
    SceneDescription noisy = read_bare("a.xyz", strays + survey_rows(corner));
    EXPECT_NEAR(particle(noisy, noisy.size() - 1).radius, 0.06, 1e-5);
    const auto eye = [](const SceneDescription& scene) {
      return scene.origin + place_camera(scene).position.as<double>();
    };
    EXPECT_LT(length(eye(noisy) - eye(clean)), 1e-4);
    check_camera(noisy);
    EXPECT_TRUE(warns_of(noisy, "without stray points"));
  }
}

TEST(StrayPoints, AreNeverShapesWrittenByHand) {
  std::string objects = R"({"type": "sphere", "center": [1000, 0, 0], "radius": 1})";
  for (int i = 0; i < 40; ++i)
    objects += fmt::format(R"(, {{"type": "sphere", "center": [0, {}, 0], "radius": 1}})", i);
  EXPECT_GT(place_camera(parse_scene(R"({"objects": [)" + objects + "]}", "s.json")).position.x,
            500);
}

TEST(RepeatedPoints, ASecondScanKeepsTheRadius) {
  const SceneDescription scene =
      read_bare("a.xyz", survey_rows({}) + survey_rows({}) + survey_rows({0, 1e-5, 0}));
  EXPECT_NEAR(particle(scene, 0).radius, 0.06, 1e-5);
}

TEST(RepeatedPoints, ShareALeaf) {
  Geometry pile;
  for (int i = 0; i < 10'000; ++i) pile.add(Sphere{{}, i % 2 == 0 ? 1.0F : 2.0F}, 0);
  const Bvh bvh = build_bvh(
      build_items(pile), {.max_leaf_size = 1, .tested_together = 1, .node = 1, .always_loose = 8});
  EXPECT_EQ(bvh.nodes.size(), 3);
  EXPECT_EQ(std::set(bvh.order.begin(), bvh.order.end()).size(), pile.size());
}

}  // namespace
}  // namespace raykiln::test
