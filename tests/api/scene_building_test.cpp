#include <limits>

#include "host/api/scene_state.h"
#include "host/scene/place_camera.h"
#include "raykiln/scene.h"
#include "tests/support/models.h"

namespace raykiln::test {
namespace {

using Floats = std::vector<float>;
using Indices = std::vector<uint32_t>;

constexpr float not_a_float = std::numeric_limits<float>::quiet_NaN();
constexpr std::array<float, 6> two_points{0, 0, 0, 2, 0, 0};
constexpr std::array<float, 12> tetrahedron_points{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
constexpr std::array<uint32_t, 12> tetrahedron_faces{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};

template <class Shape>
Material material_of(const Scene& scene, size_t shape) {
  const SceneDescription& held = description_of(scene);
  return held.shape_materials.of<Shape>().at(shape).look_up(held.materials.data());
}

template <class Object>
std::string error_adding(const Object& object) {
  return error_from<Error>([&] { Scene().add(object); });
}

TEST(SceneBuilding, TextNamesFilesInItsFolder) {
  const TemporaryFolder folder;
  folder.write("cube.obj", cube_obj);
  const Scene scene = Scene::parse(R"({"objects": [{"type": "mesh", "file": "cube.obj"}]})",
                                   folder / "", {.width = 160});
  EXPECT_EQ(description_of(scene).size(), 12);
  EXPECT_EQ(description_of(scene).image.size, (Size{160, 90}));
  EXPECT_EQ(error_from<Error>([] { Scene::parse(R"({"imag": {}})"); }),
            R"(<json>: imag: unknown key; did you mean "image"?)");
}

TEST(SceneBuilding, OverridesKeepToTheLimits) {
  const auto error_with = [](const Overrides& overrides) {
    return error_from<Error>([&] { Scene::parse("{}", {}, overrides); });
  };
  using testing::StartsWith;
  EXPECT_EQ(error_with({.width = 0}),
            "overrides.width: expected a whole number from 1 to 1000000, found 0");
  EXPECT_THAT(error_with({.height = 1'000'001}), StartsWith("overrides.height: expected"));
  EXPECT_THAT(error_with({.spp = 1U << 31}), StartsWith("overrides.spp: expected"));
  EXPECT_THAT(error_with({.max_depth = 0}), StartsWith("overrides.max_depth: expected"));
  EXPECT_THAT(error_with({.from = {{0, 0, 1e19}}}), StartsWith("overrides.from[2]: expected"));
  EXPECT_THAT(error_with({.at = {{not_a_float, 0, 0}}}), StartsWith("overrides.at[0]: expected"));
  EXPECT_THAT(error_with({.vfov = 180}), StartsWith("overrides.vfov: expected"));
  EXPECT_THAT(error_with({.camera = spec::Camera{.aperture = -1}}),
              StartsWith("overrides.camera.aperture: expected"));
  EXPECT_THAT(error_with({.max_depth = 0, .are_flags = true}), StartsWith("--max-depth: expected"));
}

TEST(SceneBuilding, AnOverridingCameraReplacesTheWholeView) {
  const Scene scene = Scene::parse(
      R"({"camera": {"projection": "orthographic", "aperture": 1}})", {},
      {.from = {{0, 0, 9}}, .vfov = 20, .camera = spec::Camera{{{0, 0, 1}}, {{1, 0, 0}}}});
  const View& view = description_of(scene).view;
  EXPECT_EQ(view.from, (Vec3d{0, 0, 9}));
  EXPECT_EQ(view.at, (Vec3d{1, 0, 0}));
  EXPECT_EQ(view.vfov, 20);
  EXPECT_EQ(view.aperture, 0);
}

TEST(SceneBuilding, ParticlesTakeOneRadiusTheirOwnOrTheirSpacing) {
  Scene scene;
  scene.add(Particles{.positions = two_points, .radius = 0.5F});
  scene.add(Particles{
      .positions = two_points, .radii = Floats{0, 3}, .colors = Floats{0, 0, 0, 1, 0, 1}});
  scene.add(Particles{.positions = two_points});
  Floats radii;
  for (const Sphere& sphere : description_of(scene).shapes.of<Sphere>())
    radii.push_back(sphere.radius);
  EXPECT_EQ(radii, (Floats{0.5F, 0.5F, 3, 1.2F, 1.2F}));
  EXPECT_EQ(material_of<Sphere>(scene, 0).as<Lambertian>().albedo.color, Rgb::all(0.5F));
  EXPECT_EQ(material_of<Sphere>(scene, 2).as<Lambertian>().albedo.color, (Rgb{1, 0, 1}));
}

TEST(SceneBuilding, AFarParticleDoesNotRoundTheOthers) {
  Scene scene;
  scene.add(Particles{.positions = Floats{0, -1e6F, 0, 0, 0.001F, 0}, .radius = 1});
  EXPECT_EQ(description_of(scene).shapes.of<Sphere>()[1].center.y, 0.001F);
}

TEST(SceneBuilding, AGlassMeshStandsWhereItsFileWould) {
  const TemporaryFolder folder;
  folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
  Scene scene;
  scene.add(Mesh{.positions = tetrahedron_points,
                 .indices = tetrahedron_faces,
                 .material = R"({"type": "dielectric"})"});
  const Scene from_file = Scene::parse(
      R"({"objects": [{"type": "mesh", "file": "a.obj", "material": {"type": "dielectric"}}]})",
      folder / "");
  EXPECT_EQ(corners_of(description_of(scene)), corners_of(description_of(from_file)));
}

TEST(SceneBuilding, VerticesKeepTheirAttributes) {
  Scene scene;
  scene.add(Mesh{.positions = Floats{0, 0, 0, 1, 0, 0, 0, 1, 0},
                 .indices = Indices{2, 0, 1},
                 .normals = Floats{0, 0, 1, 0, 0, 1, 0, 5, 0},
                 .uvs = Floats{0, 0, 0, 0, 0.25F, 0.75F},
                 .colors = Floats{1, 1, 1, 1, 1, 1, 0, 0, 1}});
  const TriangleDetail::Corner corner = description_of(scene).details.at(0).corners[0];
  EXPECT_EQ(corner.normal, (Vec3{0, 1, 0}));
  EXPECT_EQ(corner.uv.y, 0.75F);
  EXPECT_EQ(corner.color.unpack(), (Rgb{0, 0, 1}));
  EXPECT_TRUE(is_textured(material_of<Triangle>(scene, 0)));
}

TEST(SceneBuilding, ACopyKnowsTheNamesAndLeavesTheOriginalAlone) {
  const Scene original = Scene::parse(R"({"textures": {"tint": [1, 0.75, 0]},
                                          "materials": {"ice": {"type": "dielectric"}}})");
  Scene scene;
  scene = original;
  scene.add(Particles{.positions = two_points, .material = "ice"});
  scene.add(
      Particles{.positions = two_points, .material = R"( {"type": "metal", "albedo": "tint"})"});
  EXPECT_TRUE(material_of<Sphere>(scene, 0).is<Dielectric>());
  EXPECT_EQ(material_of<Sphere>(scene, 2).as<Metal>().albedo.color, (Rgb{1, 0.75F, 0}));
  EXPECT_EQ(description_of(original).size(), 0);
}

TEST(SceneBuilding, TheCameraFramesWhatIsAdded) {
  Scene scene;
  scene.add(Particles{.positions = Floats{100, 0, 0}, .radius = 1});
  const Scene written =
      Scene::parse(R"({"objects": [{"type": "sphere", "center": [100, 0, 0], "radius": 1}]})");
  EXPECT_EQ(place_camera(description_of(scene)).position,
            place_camera(description_of(written)).position);
}

TEST(SceneBuilding, BadParticlesAreNamed) {
  EXPECT_EQ(error_adding(Particles{.positions = Floats{0, 0}}),
            "particles: positions: expected a positive multiple of 3 numbers, found 2");
  EXPECT_EQ(error_adding(Particles{.positions = Floats{0, not_a_float, 0}}),
            "particles: positions[1]: expected a number from -1e+18 to 1e+18, found nan");
  EXPECT_EQ(error_adding(Particles{.positions = two_points, .radius = 0}),
            "particles: radius: expected a number from 1e-16 to 1e+18, found 0");
  EXPECT_EQ(error_adding(Particles{.positions = two_points, .radii = Floats{1}}),
            "particles: radii: expected 2 numbers, 1 for each position, found 1");
  EXPECT_EQ(error_adding(Particles{.positions = two_points, .radii = Floats{0, 0}}),
            "particles: there are no particles to show");
  EXPECT_EQ(error_adding(Particles{.positions = two_points, .radius = 1, .radii = Floats{1, 1}}),
            "particles: expected radius or radii, not both");
  EXPECT_EQ(error_adding(Particles{.positions = two_points, .colors = two_points}),
            "particles: colors[3]: expected a number from 0 to 1, found 2");
}

TEST(SceneBuilding, BadMeshesAreNamed) {
  const auto error_with = [](const Indices& indices, const Floats& normals = {}) {
    return error_adding(
        Mesh{.positions = tetrahedron_points, .indices = indices, .normals = normals});
  };
  EXPECT_EQ(error_with({}), "mesh: indices: expected a positive multiple of 3 numbers, found 0");
  EXPECT_EQ(error_with({0, 1, 4}), "mesh: indices[2]: expected a number from 0 to 3, found 4");
  EXPECT_EQ(error_with({0, 1, 1}), "mesh: none of its triangles has any area");
  EXPECT_EQ(error_with({0, 1, 2}, {0, 0, 1}),
            "mesh: normals: expected 12 numbers, 3 for each position, found 3");
}

TEST(SceneBuilding, BadMaterialsAreNamed) {
  const auto error_with = [](const std::string& material, const Floats& colors = {}) {
    return error_adding(Particles{.positions = two_points, .colors = colors, .material = material});
  };
  EXPECT_EQ(error_with("gold"), R"(particles: material: unknown material "gold"; none is defined)");
  EXPECT_THAT(error_with("\xFF"), testing::HasSubstr("unknown material"));
  EXPECT_EQ(error_with(R"({"type": "metal"})"),
            "particles: material.albedo: this required key is missing");
  EXPECT_THAT(error_with("{metal}"),
              testing::StartsWith("particles: material:1:2: not valid JSON"));
  EXPECT_EQ(error_with("gold", Floats(6)), "particles: expected colors or a material, not both");
}

TEST(SceneBuilding, AFailedCallLeavesTheSceneAsItWas) {
  const TemporaryFolder folder;
  folder.write("red.ppm", "P3 1 1 255 255 0 0\n");
  Scene scene = Scene::parse("{}", folder / "");
  const Mesh mesh{
      .positions = tetrahedron_points,
      .indices = tetrahedron_faces,
      .normals = tetrahedron_points,
      .material =
          R"({"type": "metal", "albedo": {"type": "image", "file": "red.ppm"}, "fuzz": 2})"};
  EXPECT_THAT(error_from([&] { scene.add(mesh); }), testing::HasSubstr("material.fuzz"));
  const SceneDescription& held = description_of(scene);
  EXPECT_THAT((std::array{held.size(), held.details.size(), held.materials.size(),
                          held.textures.size(), held.image_words.size()}),
              testing::Each(0));
  EXPECT_EQ(held.files.size(), 1);
  scene.add(Particles{.positions = two_points});
  EXPECT_EQ(held.materials.size(), 1);
}

TEST(SceneBuilding, DigestsFollowEveryArray) {
  const auto digests_of = [](const auto& object) {
    Scene scene;
    scene.add(object);
    std::vector<uint64_t> digests;
    for (const SourceFile& file : description_of(scene).files) digests.push_back(file.digest);
    return digests;
  };
  const Particles plain{.positions = two_points};
  EXPECT_EQ(digests_of(plain), digests_of(plain));
  const auto& points = tetrahedron_points;
  const std::vector all{
      digests_of(plain),
      digests_of(Particles{.positions = points}),
      digests_of(Particles{.positions = two_points, .radius = 1}),
      digests_of(Particles{.positions = two_points, .radius = 2}),
      digests_of(Particles{.positions = two_points, .radii = Floats{1, 2}}),
      digests_of(Particles{.positions = two_points, .colors = Floats(6)}),
      digests_of(Particles{.positions = two_points, .material = R"({"type": "dielectric"})"}),
      digests_of(Mesh{.positions = points, .indices = Indices{0, 1, 2}}),
      digests_of(Mesh{.positions = points, .indices = tetrahedron_faces}),
      digests_of(Mesh{.positions = points, .indices = tetrahedron_faces, .normals = points}),
      digests_of(Mesh{.positions = points, .indices = tetrahedron_faces, .colors = points})};
  EXPECT_EQ(std::set(all.begin(), all.end()).size(), all.size());
}

}  // namespace
}  // namespace raykiln::test
