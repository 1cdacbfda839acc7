#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "tests/support/gltf_square.h"
#include "tests/support/models.h"

namespace raykiln::test {
namespace {

constexpr std::array<Vec3, 3> compressed_corners{{{0, 0, 0}, {3, 0, 0}, {0, 2, 0}}};

std::string draco_triangle() {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(1);
  const auto& [a, b, c] = compressed_corners;
  builder.SetAttributeValuesForFace(
      builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32),
      draco::FaceIndex(0), &a, &b, &c);
  const std::array<uint8_t, 3> magenta{255, 0, 255};
  builder.SetPerFaceAttributeValueForFace(
      builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8),
      draco::FaceIndex(0), magenta.data());
  draco::EncoderBuffer buffer;
  EXPECT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
  return {buffer.data(), buffer.size()};
}

TEST(GltfCompression, DracoGivesBackItsTrianglesAndAttributes) {
  GltfSquare file;
  file["extensionsRequired"] = {"KHR_draco_mesh_compression"};
  file["accessors"] = R"([{"componentType": 5126, "count": 3, "type": "VEC3"},
    {"componentType": 5121, "normalized": true, "count": 3, "type": "VEC3"},
    {"componentType": 5123, "count": 3, "type": "SCALAR"}])"_json;
  file.primitive() = R"({"attributes": {"POSITION": 0, "COLOR_0": 1}, "indices": 2})"_json;
  nlohmann::json& how = file.primitive()["extensions"]["KHR_draco_mesh_compression"];
  how = {{"bufferView", file.add_view(draco_triangle())},
         {"attributes", {{"POSITION", 0}, {"COLOR_0", 1}}}};
  const SceneDescription scene = read_bare("a.glb", file.glb());
  EXPECT_EQ(scene.shapes.of<Triangle>().at(0).area_vector(), (Vec3{0, 0, 6}));
  EXPECT_TRUE(near(hit_from_front(scene, 1, 0.5F).albedo(), {1, 0, 1}, 1e-5F));

  how["attributes"]["COLOR_0"] = 7;
  EXPECT_THAT(bare_error("a.glb", file.glb()), testing::HasSubstr("lacks the COLOR_0"));
  how["bufferView"] = file.add_view(draco_triangle().substr(0, 20));
  EXPECT_THAT(bare_error("a.glb", file.glb()), testing::HasSubstr("a Draco mesh is corrupt"));
}

TEST(GltfCompression, MeshoptGivesBackItsViewsWithoutTheirFallback) {
  GltfSquare file;
  file["extensionsRequired"] = {"EXT_meshopt_compression"};
  file["buffers"] =
      R"([{}, {"byteLength": 4000, "extensions": {"EXT_meshopt_compression": {"fallback": true}}}])"_json;
  std::array<unsigned char, 1000> encoded{};
  const auto add_view = [&](size_t size, nlohmann::json how) {
    const size_t index = file.add_view({reinterpret_cast<const char*>(encoded.data()), size});
    nlohmann::json& view = file["bufferViews"][index];
    how.update(view);
    view = {{"buffer", 1},
            {"byteLength", 3 * how["byteStride"].get<int>()},
            {"extensions", {{"EXT_meshopt_compression", how}}}};
    return index;
  };
  // The exponential filter's words: an exponent of 0, over a whole mantissa.
  const std::array<uint32_t, 9> words{0, 0, 0, 3, 0, 0, 0, 2, 0};
  const std::array<unsigned, 3> indices{0, 2, 1};
  file["accessors"] = R"([{"componentType": 5126, "count": 3, "type": "VEC3"},
                          {"componentType": 5123, "count": 3, "type": "SCALAR"}])"_json;
  file["accessors"][0]["bufferView"] = add_view(
      meshopt_encodeVertexBuffer(encoded.data(), encoded.size(), words.data(), 3, 12),
      R"({"mode": "ATTRIBUTES", "filter": "EXPONENTIAL", "count": 3, "byteStride": 12})"_json);
  file["accessors"][1]["bufferView"] =
      add_view(meshopt_encodeIndexBuffer(encoded.data(), encoded.size(), indices.data(), 3),
               R"({"mode": "TRIANGLES", "count": 3, "byteStride": 2})"_json);
  file.primitive() = R"({"attributes": {"POSITION": 0}, "indices": 1})"_json;
  EXPECT_EQ(read_bare("a.glb", file.glb()).shapes.of<Triangle>().at(0).area_vector(),
            (Vec3{0, 0, -6}));

  for (const auto& [key, value, message] : {std::tuple{"byteStride", 7, "3 elements of 7 bytes"},
                                            {"count", 2'000'000'000, "cannot hold"},
                                            {"byteLength", 40, "corrupt"},
                                            {"byteOffset", -1, "outside its buffer"}}) {
    GltfSquare broken = file;
    broken["bufferViews"][2]["extensions"]["EXT_meshopt_compression"][key] = value;
    EXPECT_THAT(bare_error("a.glb", broken.glb()), testing::HasSubstr(message));
  }
}

TEST(GltfCompression, AWebPImageComesBeforeItsFallback) {
  GltfSquare file;
  file["extensionsRequired"] = {"EXT_texture_webp"};
  file.add_texture(red_and_blue_ppm);
  // One green pixel, from cwebp.
  file["images"].push_back(
      {{"uri", "data:image/webp;base64,UklGRhwAAABXRUJQVlA4TA8AAAAvAAAAAAfQ/4j+ByKi/wEA"}});
  file["textures"][0]["extensions"]["EXT_texture_webp"]["source"] = 1;
  file.set_material(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})"_json);
  const SceneDescription scene = read_bare("a.glb", file.glb());
  EXPECT_EQ(hit_from_above(scene, 0.5F, 0).principled().base_color.color, (Rgb{0, 1, 0}));
}

}  // namespace
}  // namespace raykiln::test
