#include "tests/support/models.h"

namespace raykiln::test {
namespace {

/// The unit square, in the material `m` of this library.
SceneDescription square_in_mtl(const std::string& mtl) {
  return read_bare("a.obj",
                   "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 "
                   "1\nusemtl m\nf 1/1 2/2 3/3 4/4\n",
                   {{"a.mtl", mtl},
                    {"two.ppm", red_and_blue_ppm},
                    {"grey.ppm", "P3 2 1 255  51 51 51  201 201 201"},
                    {"tilt.ppm", "P3 2 1 255  38 128 218  218 128 218"},
                    {"gpu.dds", "DDS |"}});
}

Material material_of_mtl(const std::string& mtl) {
  const SceneDescription scene = square_in_mtl(mtl);
  return hit_from_front(scene, 0.5F, 0.25F).material;
}

/// Blender's default material, in red, with some lines more.
std::string from_blender(const std::string& changes) {
  return "newmtl m\nNs 250\nKa 1 1 1\nKd 0.8 0 0\nKs 0.5 0.5 0.5\nKe 0 0 0\nNi 1.5\nd 1\nillum "
         "2\n" +
         changes;
}

TEST(Mtl, BlendersAlphaIsCoverageAndNotGlass) {
  for (const char* model : {"illum 9", "illum 6"}) {
    const SceneDescription scene = square_in_mtl(from_blender(std::string("d 0.9\n") + model));
    EXPECT_EQ(scene.shapes.of<Cutout>().at(0).mask.opacity.color.x, 0.9F);
    EXPECT_EQ(hit_from_front(scene, 0.5F, 0.25F).principled().base_color.color, (Rgb{0.8F, 0, 0}));
  }
}

TEST(Mtl, BlendersKaIsMetallicAndItsNsIsRoughness) {
  const auto metal =
      material_of_mtl(from_blender("Ka 0.2 0.2 0.2\nKd 0.4 0 0\nillum 3\n")).as<Principled>();
  EXPECT_EQ(metal.base_color.color, (Rgb{0.4F, 0, 0}));
  EXPECT_EQ(metal.metallic.color.z, 0.2F);
  EXPECT_EQ(metal.roughness.color.y, 0.5F);
  EXPECT_EQ(material_of_mtl(from_blender("")).as<Principled>().metallic.color.z, 0);
}

TEST(Mtl, OtherMirrorsAreMetalOfTheirSpecularColour) {
  const auto mirror =
      material_of_mtl("newmtl m\nKa 0.1\nKd 0.01\nKs 0.9 0.8 0.2\nKe 0\nNi 1\nillum 3\n")
          .as<Principled>();
  EXPECT_EQ(mirror.base_color.color, (Rgb{0.9F, 0.8F, 0.2F}));
  EXPECT_EQ(mirror.metallic.color.z, 1);
}

TEST(Mtl, BlendersMapsReplaceTheirValuesAndItsTfIsTransmission) {
  const SceneDescription scene = square_in_mtl(
      "# Blender 4.2.0 MTL File: 'None'\nnewmtl m\nKd 0.8 0.8 0.8\nKs 0.5\nillum 2\nmap_Kd "
      "two.ppm\nmap_Ns grey.ppm\nmap_refl two.ppm\n");
  const Principled material = hit_from_front(scene, 0.75F, 0.5F).principled();
  EXPECT_TRUE(near(material.base_color.color, {0, 0, 1}, 1e-5F));
  EXPECT_NEAR(material.roughness.color.y, 201.0 / 255, 1e-5);
  EXPECT_NEAR(material.metallic.color.z, 1, 1e-5);
  EXPECT_THAT(scene.warnings, testing::IsEmpty());
  EXPECT_EQ(material_of_mtl(from_blender("Pr 0\nPm 0\nTf 0.7 0.7 0.7\n"))
                .as<Principled>()
                .transmission.color.x,
            0.7F);
}

TEST(Mtl, ABumpMapIsANormalMapOnlyIfItHoldsNormals) {
  for (const std::string key : {"map_Bump", "bump", "norm"}) {
    const SceneDescription scene = square_in_mtl("newmtl m\n" + key + " -bm 0.5 tilt.ppm\n");
    const TriangleHit hit = hit_from_front(scene, 0.75F, 0.5F);
    EXPECT_NEAR(hit.color_of(hit.principled().normal_map).x, 218.0 / 255, 1e-5);
    EXPECT_EQ(hit.principled().normal_scale, 0.5F);
  }
  for (const std::string name : {"grey.ppm", "two.ppm"})
    EXPECT_THAT(square_in_mtl("newmtl m\nbump " + name).warnings,
                warns_only_of("height map " + name));
}

TEST(Mtl, EachMapHasItsOwnScaleOffsetAndWrapping) {
  const SceneDescription tiled = square_in_mtl("newmtl m\nmap_Kd -o 0.5 -s 4 4 1 two.ppm\n");
  EXPECT_TRUE(near(hit_from_front(tiled, 1.0F / 16, 0.5F).albedo(), {0, 0, 1}, 1e-5F));
  EXPECT_TRUE(near(hit_from_front(tiled, 15.0F / 16, 0.5F).albedo(), {1, 0, 0}, 1e-5F));

  const SceneDescription scene =
      square_in_mtl("newmtl m\nmap_Kd -s 2 -clamp on two.ppm\nmap_Ke -s 4 4 1 two.ppm\n");
  for (int stripe = 0; stripe < 8; ++stripe) {
    const Principled material =
        hit_from_front(scene, (static_cast<float>(stripe) + 0.5F) / 8, 0.3F).principled();
    EXPECT_NEAR(material.emission.color.z, stripe % 2, 0.02);
    EXPECT_NEAR(material.base_color.color.z, std::clamp(stripe / 2.0 - 0.25, 0.0, 1.0), 0.02);
  }
}

TEST(Mtl, TheWholeFileDecidesWhetherTrIsOpacity) {
  const auto opacity_beside = [](const std::string& other) {
    return square_in_mtl("newmtl m\nTr 0.25\nnewmtl other\n" + other)
        .shapes.of<Cutout>()
        .at(0)
        .mask.opacity.color.x;
  };
  EXPECT_EQ(opacity_beside("Tr 1"), 0.25F);
  EXPECT_EQ(opacity_beside("Tr 0"), 0.75F);
}

TEST(Mtl, WhatIsLeftOutIsNamed) {
  for (const auto& [line, warning] : {std::pair{"disp grey.ppm", "disp"},
                                      {"Pc 0.5", "clear coat"},
                                      {"Kd spectral a.rfl", "kd spectral"},
                                      {"map_Kd -mm 0 2 two.ppm", "-mm"},
                                      {"map_Kd gpu.dds", "is DDS"}})
    EXPECT_THAT(square_in_mtl(std::string("newmtl m\n") + line).warnings, warns_only_of(warning));
}

}  // namespace
}  // namespace raykiln::test
