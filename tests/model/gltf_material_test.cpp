#include "host/model/specular_glossiness.h"
#include "tests/support/gltf_square.h"
#include "tests/support/models.h"

namespace raykiln::test {
namespace {

TEST(SpecularGlossiness, UndoesTheMetallicWorkflowsOwnFormulae) {
  const Rgb base{0.9F, 0.5F, 0.1F};
  for (const float metallic : {0.0F, 0.3F, 0.8F, 1.0F}) {
    const Rgb specular = lerp(Rgb::all(0.04F), base, metallic);
    const Rgb diffuse = base * (0.96F * (1 - metallic) / (1 - max_component(specular)));
    const MetallicRoughness found = SpecularGlossiness{diffuse, specular, 0.25F}.converted();
    EXPECT_TRUE(near(found.base_color, base, 1e-5F));
    EXPECT_NEAR(found.metallic, metallic, 1e-5);
    EXPECT_EQ(found.roughness, 0.75F);
  }
}

TEST(GltfMaterial, TransmissionIsThinWalledUnlessItHasAVolume) {
  const auto glass_with = [](const nlohmann::json& volume) {
    GltfSquare file;
    file.set_material({{"extensions",
                        {{"KHR_materials_transmission", {{"transmissionFactor", 1}}},
                         {"KHR_materials_volume", volume}}}});
    const SceneDescription scene = read_bare("a.glb", file.glb());
    EXPECT_THAT(scene.warnings, testing::IsEmpty());
    return glass_of(scene.materials.at(0));
  };
  const Glass thin = glass_with({{"thicknessFactor", 0}});
  EXPECT_TRUE(thin.transmits && !thin.is_solid);
  const Glass solid = glass_with({{"thicknessFactor", 1},
                                  {"attenuationDistance", 2},
                                  {"attenuationColor", {1, std::exp(-1), std::exp(-4)}}});
  EXPECT_TRUE(solid.is_solid);
  EXPECT_TRUE(near(solid.absorption, {0, 0.5F, 2}, 1e-6F));
}

TEST(GltfMaterial, SpecularGlossinessComesBeforeItsFallback) {
  GltfSquare file;
  file["extensionsRequired"] = {"KHR_materials_pbrSpecularGlossiness"};
  file.set_material(
      R"({"pbrMetallicRoughness": {}, "extensions": {"KHR_materials_pbrSpecularGlossiness":
    {"diffuseFactor": [0.8, 0, 0, 1], "specularFactor": [0.04, 0.04, 0.04], "glossinessFactor": 0.25}}})"_json);
  const auto plain = read_bare("a.glb", file.glb()).materials.at(0).as<Principled>();
  EXPECT_EQ(plain.base_color.color, (Rgb{0.8F, 0, 0}));
  EXPECT_EQ(plain.metallic.color.z, 0);
  EXPECT_EQ(plain.roughness.color.y, 0.75F);
}

TEST(GltfMaterial, SpecularGlossinessMapsAreConvertedTexelByTexel) {
  using namespace std::string_literals;
  GltfSquare file;
  file.add_texture("P3 2 1 255  0 255 0  0 0 0");
  // A TGA: black and dull, then yellow and glossy.
  file.add_texture("\0\0\2\0\0\0\0\0\0\0\0\0\2\0\1\0\40\10"s + "\0\0\0\0\0\377\377\377"s);
  file.set_material(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness":
    {"diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 1}}}})"_json);
  const SceneDescription scene = read_bare("a.glb", file.glb());
  const Principled paint = hit_from_above(scene, -0.5F, 0).principled();
  const Principled gold = hit_from_above(scene, 0.5F, 0).principled();
  EXPECT_TRUE(near(paint.base_color.color, {0, 1, 0}, 1e-5F));
  EXPECT_TRUE(near(gold.base_color.color, {1, 1, 0}, 1e-5F));
  EXPECT_TRUE(near({paint.metallic.color.z, paint.roughness.color.y, 0}, {0, 1, 0}, 1e-5F));
  EXPECT_TRUE(near({gold.metallic.color.z, gold.roughness.color.y, 0}, {1, 0, 0}, 1e-5F));
}

TEST(GltfMaterial, EachTextureHasItsOwnTransformAndCoordinates) {
  GltfSquare file;
  file.add_texture(red_and_blue_ppm);
  // Here u runs along z, where the first set's runs along x.
  file.primitive()["attributes"]["TEXCOORD_1"] =
      file.add_accessor("VEC2", {0, 0, 1, 0, 0, 1, 1, 1});
  file.set_material(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
    "emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0, "texCoord": 1},
    "normalTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"scale": [5, 5]}}}})"_json);
  const SceneDescription scene = read_bare("a.glb", file.glb());
  EXPECT_THAT(scene.warnings, testing::IsEmpty());
  for (const int row : {0, 1}) {
    const float z = static_cast<float>(row) - 0.5F;
    for (int stripe = 0; stripe < 10; ++stripe) {
      const TriangleHit hit = hit_from_above(scene, static_cast<float>(stripe) / 5 - 0.9F, z);
      EXPECT_NEAR(hit.color_of(hit.principled().normal_map).z, stripe % 2, 0.02);
      EXPECT_NEAR(hit.principled().emission.color.z, row, 0.02);
      EXPECT_TRUE(near(normalize(hit.at.along_u), {1, 0, 0}, 1e-4F));
      EXPECT_TRUE(near(normalize(hit.at.along_v), {0, 0, -1}, 1e-4F));
    }
    EXPECT_TRUE(
        near(hit_from_above(scene, 0.5F, z).principled().base_color.color, {0, 0, 1}, 0.02F));
  }
}

TEST(GltfMaterial, TexturesThatAgreeAreNotRedrawn) {
  GltfSquare file;
  file.add_texture(red_and_blue_ppm);
  // A quarter turn takes u to v, by the matrix in the extension's own text.
  const auto turned =
      R"({"index": 0, "extensions": {"KHR_texture_transform": {"rotation": 1.5707963, "offset": [0.5, 0]}}})"_json;
  file.set_material(
      {{"pbrMetallicRoughness", {{"baseColorTexture", turned}}}, {"normalTexture", turned}});
  const SceneDescription scene = read_bare("a.glb", file.glb());
  EXPECT_LT(scene.image_words.size(), 1000);
  EXPECT_TRUE(
      near(hit_from_above(scene, 0.3F, -0.5F).principled().base_color.color, {0, 0, 1}, 1e-4F));
}

TEST(GltfMaterial, VertexAlphaThinsABlendedSurface) {
  GltfSquare file;
  file.primitive()["attributes"]["COLOR_0"] =
      file.add_accessor("VEC4", {1, 1, 1, 0.5F, 1, 1, 1, 0.5F, 1, 1, 1, 0.5F, 1, 1, 1, 0.5F});
  file.set_material(
      R"({"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.5]}})"_json);
  EXPECT_EQ(read_bare("a.glb", file.glb()).shapes.of<Cutout>().at(1).mask.opacity.color.x, 0.25F);
}

TEST(GltfMaterial, CosmeticExtensionsAndCodecsAreWarningsEvenIfRequired) {
  GltfSquare file;
  file["extensionsRequired"] = {"KHR_materials_sheen", "KHR_texture_basisu"};
  file.add_texture("\xABKTX 20\xBB\r\n");
  file["textures"][0] = R"({"extensions": {"KHR_texture_basisu": {"source": 0}}})"_json;
  file.set_material(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
                        "extensions": {"KHR_materials_clearcoat": {}}})"_json);
  using testing::HasSubstr;
  EXPECT_THAT(read_bare("a.glb", file.glb()).warnings,
              testing::UnorderedElementsAre(
                  HasSubstr("KHR_materials_sheen"), HasSubstr("KHR_texture_basisu"),
                  HasSubstr("KHR_materials_clearcoat"), HasSubstr("image 0 is KTX")));
}

}  // namespace
}  // namespace raykiln::test
