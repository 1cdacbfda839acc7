#include "raykiln/scene_builder.h"

#include <cmath>
#include <set>

#include "host/api/scene_state.h"
#include "host/scene/place_camera.h"
#include "tests/support/models.h"

namespace raykiln::test {
namespace {

constexpr std::array<float, 6> bead_positions{0, 0, 0, 2, 0, 0};
const spec::Sphere unit_ball{.center = {0, 0, 0}, .radius = 1};

/// Digests of what decides a scene's pixels, by name.
std::map<std::string, uint64_t> contents_of(const Scene& built) {
  const SceneDescription& scene = description_of(built);
  std::map<std::string, std::string> bytes;
  const auto put = [&](const char* name, const auto&... values) {
    (bytes[name].append(reinterpret_cast<const char*>(&values), sizeof values), ...);
  };
  // Shapes and textures have padding, so they count by their bounds and their values.
  const auto put_shape = [&](const auto& shape, MaterialId id) {
    put("shapes", bounds(shape), id);
  };
  for (const Plane& plane : scene.shapes.of<Plane>()) put("shapes", plane);
  scene.for_each(put_shape);
  for (const Prototype& prototype : scene.prototypes) prototype.for_each(put_shape);
  for (const Material& material : scene.materials)
    material.visit([&](const auto& kind) { put("materials", kind); });
  for (const Lamp& lamp : scene.lamps)
    lamp.source.visit([&](const auto& kind) { put("lamps", kind, lamp.ambient, lamp.specular); });
  const Palette palette{scene.textures.data(), scene.image_words.data(), nullptr};
  for (uint32_t i = 0; i < scene.textures.size(); ++i) {
    for (const float x : {0.3F, 1.3F, 2.3F})
      put("textures", palette.color_at({Rgb::all(1), i}, {{x, 0.4F, 0.5F}, {x, 0.6F}}));
  }
  for (const uint32_t word : scene.image_words) put("images", word);
  const auto& [size, spp, spp_was_given, max_depth, seed, sample_at, display] = scene.image;
  put("image", size, spp, spp_was_given, max_depth, seed, sample_at.value_or(Vec2{}),
      display.transfer, display.tone_map, display.exposure, scene.integrator);
  put("camera", place_camera(scene), scene.origin);
  put("background", scene.background, scene.environment.exists(), scene.environment.scale,
      scene.environment.turn);
  std::map<std::string, uint64_t> digests;
  for (const auto& [name, all] : bytes) digests[name] = digest_of(all);
  return digests;
}

std::vector<uint64_t> sources_of(const Scene& scene) {
  std::vector<uint64_t> digests;
  for (const SourceFile& file : description_of(scene).files) digests.push_back(file.digest);
  return digests;
}

class TypedScene : public testing::Test {
 protected:
  TypedScene() {
    folder.write("red.ppm", "P3 2 1 255 200 0 0 90 0 0\n");
    folder.write("points.xyz", "0 0 0\n1 0 0\n");
    folder.write("far.xyz", "5000000 0 0\n5000001 0 0\n");
    folder.write("cube.obj", cube_obj);
  }

  void expect_same_as(std::string_view json) const {
    EXPECT_EQ(contents_of(builder.build()), contents_of(Scene::parse(json, folder / "")));
  }

  template <class Value>
  std::string error_adding(const Value& value) {
    return error_from<Error>([&] { builder.add(value); });
  }

  TemporaryFolder folder;
  SceneBuilder builder{spec::Integrator::path, folder / ""};
};

TEST_F(TypedScene, StartsWithTheFormatsDefaults) { expect_same_as("{}"); }

TEST_F(TypedScene, SetsWhatJsonSets) {
  builder.set_image({8, 6, 2, 3, 4, {{0.25, 1}}, 1, ToneMap::neutral, spec::Transfer::gamma2});
  builder.set_camera({.from = {{0, 1, 5}},
                      .at = {{0, 0, 0}},
                      .up = {{1, 1, 0}},
                      .vfov = 30,
                      .aperture = 0.1,
                      .focus_distance = 2});
  builder.set_background(spec::ImageBackground{.file = "red.ppm", .scale = 2, .rotate = 90});
  expect_same_as(R"({
    "image": {"width": 8, "height": 6, "spp": 2, "max_depth": 3, "seed": 4, "sample_at": [0.25, 1],
              "exposure": 1, "tonemap": "neutral", "transfer": "gamma2"},
    "camera": {"from": [0, 1, 5], "at": [0, 0, 0], "up": [1, 1, 0], "vfov": 30, "aperture": 0.1,
               "focus_distance": 2},
    "background": {"type": "image", "file": "red.ppm", "scale": 2, "rotate": 90}})");
}

TEST_F(TypedScene, HasEveryTextureAndMaterial) {
  builder.set_background(spec::ConstantBackground{{1, 0.5, 0}});
  builder.define_texture("a", spec::Checker{.size = 2, .even = 0, .odd = spec::Uv{.blue = 1}});
  builder.define_texture("b", spec::ImageTexture{"red.ppm", spec::Filter::nearest});
  builder.define_texture("c", spec::Noise{2, spec::NoiseStyle::marble, 0.5});
  builder.define_material("a", spec::Lambertian{.albedo = "a"});
  builder.define_material("b", spec::Metal{.albedo = {1, 0.5, 0}, .fuzz = 0.1});
  builder.define_material("c", spec::Dielectric{});
  builder.define_material("d", spec::Emissive{.radiance = 4, .two_sided = false});
  builder.define_material("e", spec::Principled{"c", 0.1, "b", 0.3, 2, 1.4, "b", true, 0.5, 3});
  expect_same_as(R"({
    "background": {"type": "constant", "color": [1, 0.5, 0]},
    "textures": {"a": {"type": "checker", "size": 2, "even": 0, "odd": {"type": "uv", "blue": 1}},
                 "b": {"type": "image", "file": "red.ppm", "filter": "nearest"},
                 "c": {"type": "noise", "scale": 2, "style": "marble", "color": 0.5}},
    "materials": {"a": {"type": "lambertian", "albedo": "a"},
                  "b": {"type": "metal", "albedo": [1, 0.5, 0], "fuzz": 0.1},
                  "c": {"type": "dielectric"},
                  "d": {"type": "emissive", "radiance": 4, "two_sided": false},
                  "e": {"type": "principled", "base_color": "c", "metallic": 0.1, "roughness": "b",
                        "transmission": 0.3, "emission": 2, "ior": 1.4, "normal_map": "b",
                        "thin_walled": true, "attenuation_color": 0.5, "attenuation_distance": 3}}})");
}

TEST_F(TypedScene, HasEveryObject) {
  const spec::Medium fog{.density = 2, .albedo = 0.9};
  builder.define_material("ice", spec::Dielectric{1.31});
  builder.define_group("g", {unit_ball, spec::MeshFile{"cube.obj"}});
  builder.add(spec::Sphere{{0, 1, 0}, 2, {{1, 1, 0}}, "ice", {spec::Scale(1, 2, 3)}, fog});
  builder.add(spec::Quad{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, spec::Emissive{2}});
  builder.add(spec::Plane{{0, 0, 0}, {0, 1, 0}, {}, {spec::Rotate{{1, 0, 0}, 9}, spec::Scale(2)}});
  builder.add(spec::Box{.min = {0, 0, 0}, .max = {1, 2, 3}, .medium = fog});
  builder.add(spec::MeshFile{.file = "cube.obj", .medium = fog});
  builder.add(spec::ParticlesFile{
      "points.xyz", 0.5, "ice", {spec::Matrix{{1, 0, 0, 5, 0, 2, 0, 6, 0, 0, 1, 7, 0, 0, 0, 1}}}});
  builder.add(spec::Instance{"g"});
  builder.add(spec::Instance{"g", "ice", {spec::Translate{3, 0, 0}}});
  expect_same_as(R"({
    "materials": {"ice": {"type": "dielectric", "ior": 1.31}},
    "groups": {"g": [{"type": "sphere", "center": [0, 0, 0], "radius": 1}, {"type": "mesh", "file": "cube.obj"}]},
    "objects": [
      {"type": "sphere", "center": [0, 1, 0], "radius": 2, "center_end": [1, 1, 0], "material": "ice",
       "transform": [{"scale": [1, 2, 3]}], "medium": {"density": 2, "albedo": 0.9}},
      {"type": "quad", "corner": [0, 0, 0], "u": [1, 0, 0], "v": [0, 1, 0],
       "material": {"type": "emissive", "radiance": 2}},
      {"type": "plane", "point": [0, 0, 0], "normal": [0, 1, 0],
       "transform": [{"rotate": {"axis": [1, 0, 0], "degrees": 9}}, {"scale": 2}]},
      {"type": "box", "min": [0, 0, 0], "max": [1, 2, 3], "medium": {"density": 2, "albedo": 0.9}},
      {"type": "mesh", "file": "cube.obj", "medium": {"density": 2, "albedo": 0.9}},
      {"type": "particles", "file": "points.xyz", "radius": 0.5, "material": "ice",
       "transform": [{"matrix": [1, 0, 0, 5, 0, 2, 0, 6, 0, 0, 1, 7, 0, 0, 0, 1]}]},
      {"type": "instance", "group": "g"},
      {"type": "instance", "group": "g", "material": "ice", "transform": [{"translate": [3, 0, 0]}]}]})");
}

TEST_F(TypedScene, HasEveryLightAndPhong) {
  builder = SceneBuilder(spec::Integrator::whitted);
  builder.set_camera({.projection = Projection::orthographic, .view_height = 3});
  builder.set_background(spec::GradientBackground{.bottom = 0});
  builder.define_material("m", spec::Phong{0.1, 0.2, 0.3, 8, 0.5});
  builder.add(spec::DirectionalLight{.direction = {0, -2, 0}, .intensity = 1, .ambient = 0.1});
  builder.add(spec::PointLight{.position = {0, 1, 0}, .intensity = 2, .specular = 3});
  builder.add(spec::SpotLight{{0, 1, 0}, {1, -1, 0}, {1, 2, 3}, 10, 20});
  expect_same_as(R"({
    "integrator": "whitted", "camera": {"projection": "orthographic", "view_height": 3},
    "background": {"bottom": 0},
    "materials": {"m": {"type": "phong", "ambient": 0.1, "diffuse": 0.2, "specular": 0.3,
                        "shininess": 8, "reflectivity": 0.5}},
    "lights": [{"type": "directional", "direction": [0, -2, 0], "intensity": 1, "ambient": 0.1},
               {"type": "point", "position": [0, 1, 0], "intensity": 2, "specular": 3},
               {"type": "spot", "position": [0, 1, 0], "direction": [1, -1, 0],
                "intensity": [1, 2, 3], "inner_angle": 10, "outer_angle": 20}]})");
}

TEST_F(TypedScene, KeepsTheDetailOfWhatCameBeforeAFarFile) {
  builder.add(spec::Sphere{.center = {5000000.01, 0, 0}, .radius = 1});
  builder.add(spec::ParticlesFile{.file = "far.xyz", .radius = 1});
  const Scene scene = builder.build();
  const std::vector<Sphere>& spheres = description_of(scene).shapes.of<Sphere>();
  ASSERT_EQ(spheres.size(), 3);
  EXPECT_NEAR(spheres[0].center.x - spheres[1].center.x, 0.01, 1e-6);
}

TEST_F(TypedScene, ArraysTakeTypedMaterialsAndKeepTheirPlace) {
  const std::array<float, 2> radii{0, 1};
  builder.add(Particles{.positions = bead_positions}, spec::Metal{.albedo = 0.9});
  const ParticlesId id =
      builder.add(Particles{.positions = bead_positions, .radii = radii, .movable = true});
  builder.add(unit_ball);
  const Scene scene = std::move(builder).build();
  const SceneDescription& held = description_of(scene);
  const ParticleObject& run = held.particle_objects.at(id.index);
  EXPECT_EQ(run.first_sphere, 3);
  EXPECT_EQ(run.spheres, 1);
  EXPECT_EQ(run.hidden, std::vector<size_t>{0});
  EXPECT_TRUE(held.materials[held.shape_materials.of<Sphere>()[1].index()].is<Metal>());
}

TEST_F(TypedScene, GoesOnAfterBuildingAndItsScenesKnowItsNames) {
  builder.define_material("ice", spec::Dielectric{});
  builder.add(spec::MeshFile{"cube.obj"});
  Scene first = builder.build();
  builder.add(unit_ball);
  first.add(Particles{.positions = bead_positions, .material = "ice"});
  EXPECT_EQ(description_of(first).size(), 14);
  EXPECT_EQ(description_of(builder.build()).size(), 13);
}

TEST_F(TypedScene, ErrorsNameTheParameter) {
  builder.add(unit_ball);
  EXPECT_EQ(error_adding(spec::Sphere{.center = {0, 0, 0}, .radius = 0}),
            "objects[1].radius: expected a magnitude of at least 1e-16, found 0");
  EXPECT_EQ(error_adding(spec::Sphere{.center = {0, std::nan(""), 0}, .radius = 1}),
            "objects[1].center[1]: expected a number from -1e+18 to 1e+18, found nan");
  EXPECT_EQ(error_adding(spec::MeshFile{"cube.obj", spec::Metal{.albedo = 1, .fuzz = 2}}),
            "objects[1].material.fuzz: expected a number from 0 to 1, found 2");
  EXPECT_EQ(error_adding(spec::Instance{"\xFF"}),
            "objects[1].group: unknown group \"\uFFFD\"; none is defined");
  EXPECT_EQ(error_adding(spec::DirectionalLight{{0, 0, 0}, 1}),
            "lights[0].direction: expected a direction that is not zero, found [0, 0, 0]");
  EXPECT_EQ(error_from([&] { builder.set_image({.width = 0}); }),
            "image.width: expected a whole number from 1 to 1000000, found 0");
  EXPECT_EQ(error_from([&] { builder.set_camera({.from = spec::Vector{}}); }),
            "camera.at: this required parameter is missing");
  EXPECT_EQ(error_from([&] { builder.set_camera({spec::Vector{}, spec::Vector{}}); }),
            R"(camera.at: expected a point other than "from")");
  EXPECT_EQ(error_from([&] { builder.add(Particles{bead_positions}, spec::Dielectric{0}); }),
            "particles: material.ior: expected a number from 0.01 to 100, found 0");
  builder.define_texture("two words", 1);
  EXPECT_EQ(error_from([&] { builder.define_texture("two words", 0); }),
            R"(textures["two words"]: this name is defined already)");
}

TEST_F(TypedScene, AFailedCallLeavesNoTrace) {
  const spec::ImageTexture red{"red.ppm"};
  const spec::Medium fog{1, 1};
  const spec::Checker bad_checker{.size = 0, .even = red, .odd = 0};
  const spec::MeshFile foggy{.file = "cube.obj", .medium = fog};
  const auto fill = [&](SceneBuilder& filled, auto between) {
    filled.define_texture("uv", spec::Uv{});
    filled.define_group("broken", {foggy, spec::MeshFile{"cube.obj"}, spec::MeshFile{"none.obj"}});
    filled.add(spec::MeshFile{"cube.obj"});
    between();
    filled.define_texture("t", red);
    filled.define_material("m", spec::Principled{.roughness = "uv"});
    filled.define_group("g", {unit_ball});
    filled.add(foggy);
  };
  SceneBuilder clean(spec::Integrator::path, folder / "");
  fill(clean, [] {});
  fill(builder, [&] {
    EXPECT_THROW(builder.define_texture("t", bad_checker), Error);
    EXPECT_THROW(builder.define_texture("t", "t"), Error);
    EXPECT_THROW(builder.define_material("m", spec::Principled{.roughness = "uv", .ior = 0}),
                 Error);
    EXPECT_THROW(builder.define_group("g", {unit_ball, spec::Instance{"g"}}), Error);
    EXPECT_THROW(builder.add(spec::Instance{"broken"}), Error);
    EXPECT_THROW(builder.add(spec::MeshFile{"cube.obj", {}, {}, spec::Medium{-1, 1}}), Error);
    EXPECT_THROW(builder.add(Particles{bead_positions}, "none"), Error);
    EXPECT_THROW(builder.set_background(spec::ImageBackground{"red.ppm", -1}), Error);
  });
  EXPECT_EQ(contents_of(builder.build()), contents_of(clean.build()));
  EXPECT_EQ(sources_of(builder.build()), sources_of(clean.build()));
}

TEST_F(TypedScene, AFailedBuildCanBeMended) {
  builder.add(spec::Sphere{.center = {1e9, 0, 0}, .radius = 1e-3});
  EXPECT_THROW(static_cast<void>(builder.build()), Error);
  builder.set_camera({.from = {{0, 0, 1}}, .at = {{0, 0, 0}}});
  EXPECT_EQ(description_of(builder.build()).size(), 1);
}

TEST_F(TypedScene, DigestsFollowAllButWhatCheckpointsOutliveOrName) {
  std::set<std::vector<uint64_t>> seen;
  const auto is_new = [&] { return seen.insert(sources_of(builder.build())).second; };
  EXPECT_TRUE(is_new());
  builder.set_image({8, 6, 2, 3, 4, {}, 1, ToneMap::neutral, spec::Transfer::linear});
  EXPECT_FALSE(is_new());
  builder.set_image({.sample_at = {{0, 0}}});
  EXPECT_TRUE(is_new());
  builder.set_camera({.aperture = 0.1});
  EXPECT_TRUE(is_new());
  const auto is_new_with = [&](const auto&... given) {
    builder = SceneBuilder();
    builder.add(given...);
    return is_new();
  };
  for (const double value : {0.5, 0.25}) {
    const spec::Lambertian matte{spec::Checker{.even = 0, .odd = value}};
    EXPECT_TRUE(is_new_with(spec::Sphere{.center = {0, 0, 0}, .radius = value}));
    EXPECT_TRUE(is_new_with(spec::Sphere{.center = {0, 0, 0}, .radius = 1, .material = matte}));
    EXPECT_TRUE(is_new_with(spec::PointLight{{0, 0, 0}, value}));
    EXPECT_TRUE(is_new_with(Particles{bead_positions}, matte));
    EXPECT_FALSE(is_new_with(Particles{bead_positions}, matte));
  }
}

}  // namespace
}  // namespace raykiln::test
