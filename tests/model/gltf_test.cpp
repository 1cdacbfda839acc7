#include <png.h>

#include "tests/support/every_backend.h"
#include "tests/support/gltf_square.h"
#include "tests/support/models.h"
#include "tests/support/scene_text.h"

namespace raykiln::test {
namespace {

TEST(Gltf, NodesComposeAndStripsKeepTheirWinding) {
  GltfSquare file;
  file["nodes"] = R"([{"children": [1], "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 10,0,0,1]},
    {"mesh": 0, "scale": [2, 1, 3], "rotation": [0, 0, 0.7071067811865476, 0.7071067811865476], "translation": [0, 5, 0]}])"_json;
  const SceneDescription scene = read_bare("a.GLB", file.glb());
  EXPECT_TRUE(near(scene.extent().low, {10, 3, -3}, 1e-6F));
  EXPECT_TRUE(near(scene.extent().high, {10, 7, 3}, 1e-6F));
  for (const Triangle& triangle : scene.shapes.of<Triangle>())
    EXPECT_TRUE(near(triangle.area_vector(), {-24, 0, 0}, 1e-4F));
}

TEST(Gltf, ABareFileUsesItsCameraAndLights) {
  GltfSquare file;
  file["extensionsRequired"] = {"KHR_lights_punctual"};
  file["extensions"] =
      R"({"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 8, "color": [1, 0.5, 0]}]}})"_json;
  file["cameras"] = R"([{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.1}}])"_json;
  file["nodes"] =
      R"([{"mesh": 0, "children": [1]}, {"translation": [0, 4, 0], "camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}}])"_json;
  const SceneDescription scene = read_bare("a.glb", file.glb());
  EXPECT_TRUE(scene.view.at == (Vec3d{0, 4, -1}));
  EXPECT_NEAR(scene.view.vfov, 28.648, 1e-3);
  ASSERT_EQ(scene.lamps.size(), 1);
  EXPECT_EQ(scene.lamps[0].source.as<PointLight>().position, (Vec3{0, 4, 0}));
  EXPECT_EQ(scene.lamps[0].source.as<PointLight>().intensity, (Rgb{8, 4, 0}));
}

TEST(Gltf, MaterialsTakeTheirExtensions) {
  GltfSquare file;
  file["meshes"][0]["primitives"][0]["material"] = 0;
  file["materials"] =
      R"([{"emissiveFactor": [1, 0.5, 0], "pbrMetallicRoughness": {"metallicFactor": 0.25}, "extensions": {
    "KHR_materials_emissive_strength": {"emissiveStrength": 10}, "KHR_materials_ior": {"ior": 1.25},
    "KHR_materials_transmission": {"transmissionFactor": 0.75}}}])"_json;
  const auto material = read_bare("a.glb", file.glb()).materials.at(0).as<Principled>();
  EXPECT_EQ(material.emission.color, (Rgb{10, 5, 0}));
  EXPECT_EQ((Vec3{material.metallic.color.z, material.ior, material.transmission.color.x}),
            (Vec3{0.25F, 1.25F, 0.75F}));
}

TEST(Gltf, LiesAndUnknownRequirementsAreNamed) {
  for (const auto& [pointer, value, message] :
       std::initializer_list<std::tuple<const char*, const char*, const char*>>{
           {"/extensionsRequired", R"(["ACME_mesh_compression"])",
            R"(requires the extension "ACME_mesh_compression")"},
           {"/accessors/0/count", "4000000000", "reach outside buffer view 0"},
           {"/accessors/0/bufferView", "9", "uses buffer view 9"},
           {"/accessors/1/count", "3", "differ in count"},
           {"/bufferViews/0/byteOffset", "999999", "outside its buffer"},
           {"/nodes/0/children", "[0]", "its own ancestor"},
           {"/nodes/0/translation", "[5, 5]", "nodes[0].translation: expected 3 numbers"},
           {"/meshes/0/primitives/0/indices", "-5", "indices: expected a whole number"},
           {"/meshes/0/primitives/0/mode", "4", "a list of triangles has 4 corners"},
           {"/nodes/0/skin", "2", "it uses skin 2"},
           {"/nodes/0/mesh", "5", "it uses mesh 5"},
           {"/meshes/0/primitives/0/material", "1", "it uses material 1"},
       }) {
    GltfSquare file;
    const std::string path = pointer;
    const size_t split = std::min(path.find('/', 1), path.size());
    file[path.substr(1, split - 1).c_str()][nlohmann::json::json_pointer(path.substr(split))] =
        nlohmann::json::parse(value);
    EXPECT_THAT(bare_error("a.glb", file.glb()), testing::HasSubstr(message));
  }
  EXPECT_EQ(bare_error("a.glb", GltfSquare().glb().substr(0, 100)), "a.glb: the file is cut short");
}

TEST(Gltf, ABareFileTakesItsCamerasAspect) {
  for (
      const auto& [camera, size] : std::initializer_list<std::pair<const char*, Size>>{
          {R"({"type": "perspective", "perspective": {"yfov": 1, "znear": 1, "aspectRatio": 1.7778}})",
           {1024, 576}},
          {R"({"type": "perspective", "perspective": {"yfov": 1, "znear": 1}})", {1024, 768}},
          {R"({"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 2, "znear": 1, "zfar": 9}})",
           {512, 1024}}}) {
    GltfSquare file;
    file["cameras"].push_back(nlohmann::json::parse(camera));
    file["nodes"] =
        R"([{"mesh": 0, "children": [1]}, {"translation": [0, 1, 4], "camera": 0}])"_json;
    EXPECT_TRUE(read_bare("a.glb", file.glb()).image.size == size) << camera;
  }
}

TEST(Gltf, ASkinFollowsItsJointsAndNotItsNode) {
  GltfSquare file;
  file["nodes"] = R"([{"mesh": 0, "skin": 0, "scale": [0.01, 0.01, 0.01]},
    {"children": [2], "rotation": [0.7071067811865476, 0, 0, 0.7071067811865476]}, {"translation": [6, 0, 0]}])"_json;
  file["skins"] = R"([{"joints": [1, 2]}])"_json;
  file["skins"][0]["inverseBindMatrices"] =
      file.add_accessor("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0,  0, 0, 1,
                                 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -2, 0, 0, 1});
  nlohmann::json& attributes = file.primitive()["attributes"];
  attributes["NORMAL"] = file.add_accessor("VEC3", {0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0});
  attributes["JOINTS_0"] =
      file.add_accessor<uint8_t>("VEC4", {0, 9, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0});
  attributes["WEIGHTS_0"] =
      file.add_accessor("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 0.5F, 0.5F, 0, 0, 0.5F, 0.5F, 0, 0});
  const SceneDescription scene = read_bare("a.glb", file.glb());
  EXPECT_TRUE(near(scene.extent().low, {-1, -1, 0}, 1e-6F));
  EXPECT_TRUE(near(scene.extent().high, {3, 1, 0}, 1e-6F));
  EXPECT_TRUE(near(scene.details.at(0).corners[2].normal, {0, 0, 1}, 1e-6F));

  file["nodes"][1]["scale"] = {-1, 1, 1};
  EXPECT_GT(read_bare("a.glb", file.glb()).shapes.of<Triangle>().at(0).area_vector().z, 0);

  file["skins"][0]["joints"] = {1};
  EXPECT_THAT(bare_error("a.glb", file.glb()), testing::HasSubstr("it uses joint 1, but has 1"));
}

TEST(Gltf, EachNodeMorphsByItsOwnWeightsOrItsMeshes) {
  GltfSquare file;
  file.primitive()["targets"] = {
      {{"POSITION", file.add_accessor("VEC3", {0, 4, 0, 0, 4, 0, 0, 4, 0, 0, 4, 0})}}};
  file["meshes"][0]["weights"] = {0.5};
  file["nodes"] = R"([{"mesh": 0, "children": [1]}, {"mesh": 0, "weights": [-1]}])"_json;
  const Box extent = read_bare("a.glb", file.glb()).extent();
  EXPECT_EQ(extent.high.y, 2);
  EXPECT_EQ(extent.low.y, -4);
}

TEST(Gltf, InstancesAreTransformedBeforeTheirNodeAndHiddenNodesAreLeftOut) {
  GltfSquare file;
  file["nodes"] = R"([{"mesh": 0, "scale": [2, 1, 1], "children": [1]},
    {"children": [2], "extensions": {"KHR_node_visibility": {"visible": false}}}, {"mesh": 0}])"_json;
  nlohmann::json& attributes =
      file["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
  attributes = {
      {"TRANSLATION", file.add_accessor("VEC3", {0, 0, 0, 4, 0, 0})},
      {"ROTATION", file.add_accessor("VEC4", {0, 0, 0, 1, 0.70710678F, 0, 0, 0.70710678F})},
      {"SCALE", file.add_accessor("VEC3", {1, 1, 1, 1, 1, 3})}};
  const SceneDescription scene = read_bare("a.glb", file.glb());
  EXPECT_EQ(scene.size(), 4);
  EXPECT_TRUE(near(scene.extent().high, {10, 3, 1}, 1e-5F));

  attributes["SCALE"] = 0;
  EXPECT_THAT(bare_error("a.glb", file.glb()), testing::HasSubstr("instances of node 0 differ"));
}

TEST(Gltf, PointsAreSpheresAndLinesAreAWarning) {
  GltfSquare file;
  file.primitive()["mode"] = 0;
  file.primitive()["attributes"]["COLOR_0"] =
      file.add_accessor("VEC3", {1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1});
  file["meshes"][0]["primitives"].push_back(R"({"mode": 1, "attributes": {"POSITION": 0}})"_json);
  const SceneDescription scene = read_bare("a.glb", file.glb());
  EXPECT_EQ(scene.shapes.of<Sphere>().at(2).center, (Vec3{1, 0, -1}));
  EXPECT_EQ(sphere_albedo(scene, 2), (Rgb{0, 0, 1}));
  EXPECT_THAT(scene.warnings, warns_only_of("leaving out lines"));
}

TEST_P(EveryBackend, GltfTexturesVertexColoursAndMasksShow) {
  constexpr std::array<uint8_t, 16> texels{255, 0, 0,   255, 255, 255, 0,   255,
                                           0,   0, 255, 64,  255, 255, 255, 191};
  png_image png{.version = PNG_IMAGE_VERSION, .width = 2, .height = 2, .format = PNG_FORMAT_RGBA};
  std::string encoded(200, 0);
  size_t size = encoded.size();
  ASSERT_NE(png_image_write_to_memory(&png, encoded.data(), &size, 0, texels.data(), 0, nullptr),
            0);

  GltfSquare file;
  file["images"] = {
      {{"bufferView", file.add_view(encoded.substr(0, size))}, {"mimeType", "image/png"}}};
  file["samplers"] = R"([{"magFilter": 9728}])"_json;
  file["textures"] = R"([{"source": 0, "sampler": 0}])"_json;
  file["accessors"].push_back(
      {{"bufferView", file.append<uint8_t>({255, 51, 255, 255, 255, 51, 255, 255, 255, 51, 255, 255,
                                            255, 51, 255, 255})},
       {"componentType", 5121},
       {"normalized", true},
       {"count", 4},
       {"type", "VEC4"}});
  file["meshes"][0]["primitives"][0].update(R"({"material": 0, "attributes": {"COLOR_0": 2}})"_json,
                                            true);
  const auto rendered = [&](const char* alpha_mode) {
    file["materials"] =
        R"([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "baseColorFactor": [0.5, 1, 1, 1]},
                             "extensions": {"KHR_materials_unlit": {}}}])"_json;
    file["materials"][0]["alphaMode"] = alpha_mode;
    const TemporaryFolder folder;
    folder.write("a.glb", file.glb());
    return render(parse_scene(MapView{.pixels = 2, .spp = 1024, .background = 1}.of(
                                  R"("objects": [{"type": "mesh", "file": "a.glb"}])"),
                              folder / "s.json"));
  };
  EXPECT_TRUE(same_pixels(rendered("MASK"),
                          {{2, 2}, {{0.5F, 0, 0}, {0.5F, 0.2F, 0}, {1, 1, 1}, {0.5F, 0.2F, 1}}},
                          1e-3F));
  EXPECT_TRUE(near(rendered("OPAQUE").at(0, 1), {0, 0, 1}, 1e-3F));
  EXPECT_TRUE(near(rendered("BLEND").at(0, 1), {0.75F, 0.75F, 1}, 3e-3F));
}

}  // namespace
}  // namespace raykiln::test
