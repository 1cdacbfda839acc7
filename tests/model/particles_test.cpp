#include "tests/support/particles.h"

namespace raykiln::test {
namespace {

/// Oxygen, which is red, at (1, 2, 3), and then carbon.
void expect_oxygen_then_carbon(const SceneDescription& scene) {
  ASSERT_EQ(scene.size(), 2);
  EXPECT_EQ(particle(scene, 0).center, (Vec3{1, 2, 3}));
  EXPECT_NEAR(particle(scene, 0).radius, 1.52, 1e-6);
  EXPECT_NEAR(particle(scene, 1).radius, 1.70, 1e-6);
  EXPECT_TRUE(near(sphere_albedo(scene, 0), {0.85F, 0, 0}, 0.01F));
}

TEST(Particles, XyzGivesItsFirstFrame) {
  const std::string text = "2\n\nO 1 2 3\nC -1.5 0 0\n2\nsecond frame\nN 0 0 0\nN 1 1 1\n";
  for (const std::string& copy : untidy_copies(text))
    expect_oxygen_then_carbon(read_bare("a.XYZ", copy));
  expect_oxygen_then_carbon(
      read_bare("a.xyz", "2\nnumbers and labels\n8 1 2 3 0.1\nc12 0 0 0 -0.1\n"));
  expect_oxygen_then_carbon(read_bare("a.xyz", "2\n\nOW 1 2 3\nCarbon 0 0 0\n"));
}

TEST(Particles, ExtendedXyzNamesItsColumns) {
  const SceneDescription scene = read_bare(
      "a.extxyz",
      "1\nLattice=\"1 0 0 0 1 0 0 0 1\" Properties=id:I:1:pos:R:3:force:R:3:species:S:1:Radius:R:1 "
      "Time=2\n7 1 2 3 9 9 9 O 0.25\n");
  EXPECT_EQ(particle(scene, 0).center, (Vec3{1, 2, 3}));
  EXPECT_EQ(particle(scene, 0).radius, 0.25F);
  EXPECT_TRUE(near(sphere_albedo(scene, 0), {0.85F, 0, 0}, 0.01F));
}

TEST(Particles, XyzThatMiscountsIsRefused) {
  EXPECT_THAT(bare_error("a.xyz", "3\n\nO 1.0 2.0 3.0\nC 0.0 0.0 0.0\n"),
              testing::HasSubstr("cut short after 2 of its 3 atoms"));
  EXPECT_THAT(bare_error("a.xyz", "1\n\nO 1 2 3\nC 0 0 0\n"),
              testing::StartsWith("a.xyz: line 4: expected 1 atoms"));
  EXPECT_THAT(bare_error("a.xyz", "4000000000\n\nO 1 2 3\n"),
              testing::HasSubstr("cannot hold 4000000000 atoms"));
}

TEST(Particles, PdbAndMmcifGiveTheirFirstModel) {
  const std::string pdb =
      "MODEL        1\n"
      "HETATM    1  O   CMO A   1       1.000   2.000   3.000  1.00  0.00           O\n"
      "HETATM    2  C   CMO A   1       2.000   2.000   3.000  1.00  0.00           C\n"
      "ENDMDL\nMODEL        2\n"
      "HETATM    1  O   CMO A   1       9.000   2.000   3.000  1.00  0.00           O\n"
      "ENDMDL\nEND\n";
  for (const std::string& copy :
       {pdb, replaced(pdb, "\n", "\r"), "\xEF\xBB\xBF" + replaced(pdb, "\n", "\r\n")})
    expect_oxygen_then_carbon(read_bare("a.pdb", copy));
  EXPECT_THAT(bare_error("a.pdb", replaced(pdb, "   1.000", "********")),
              testing::StartsWith("a.pdb: line 2: expected a coordinate in columns 31 to 38"));
  EXPECT_EQ(bare_error("a.pdb", pdb.substr(0, 154)),
            "a.pdb: line 3: this atom's line is cut short");
  EXPECT_EQ(bare_error("a.pdb", "SEQRES\n" + pdb.substr(0, 173)),
            "a.pdb: the file is cut short: expected END");
  EXPECT_THAT(bare_error("a.pdb", replaced(pdb, "ENDMDL", std::string(6, 0))),
              testing::HasSubstr("zero byte"));
  std::string cif = "data_a\nloop_\n";
  for (const char* column :
       {"id", "type_symbol", "label_atom_id", "label_alt_id", "label_comp_id", "label_asym_id",
        "Cartn_x", "Cartn_y", "Cartn_z", "occupancy", "B_iso_or_equiv", "auth_seq_id"}) {
    cif += fmt::format("_atom_site.{}\n", column);
  }
  cif += "1 O O . CMO A 1 2 3 1 0 1\n2 C C . CMO A 2 2 3 1 0 1\n";
  expect_oxygen_then_carbon(read_bare("a.cif", cif));
  EXPECT_THAT(bare_error("a.cif", cif.substr(0, cif.size() - 8)),
              testing::HasSubstr("Wrong number of values"));
  EXPECT_THAT(bare_error("a.pdb", "HEADER\nEND\n"),
              testing::StartsWith("a.pdb: the file has no atoms"));
}

TEST(Particles, PlyPointsKeepTheirRadiiAndColoursUnlessOverridden) {
  const TemporaryFolder folder;
  folder.write("a.ply",
               "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float "
               "y\nproperty float z\nproperty float radius\n"
               "property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n1 2 3 "
               "0.5 255 188 0\n");
  const auto read = [&](std::string_view more) {
    return parse_scene(
        fmt::format(R"({{"objects": [{{"type": "particles", "file": "a.ply" {}}}]}})", more),
        folder / "s.json");
  };
  EXPECT_EQ(particle(read(""), 0).radius, 0.5F);
  EXPECT_TRUE(near(sphere_albedo(read(""), 0), {1, 0.5029F, 0}, 1e-3F));
  const SceneDescription overridden = read(
      R"(, "radius": 2, "material": {"type": "lambertian", "albedo": 0.25}, "transform": [{"scale": -3}])");
  EXPECT_EQ(particle(overridden, 0).center, (Vec3{-3, -6, -9}));
  EXPECT_EQ(particle(overridden, 0).radius, 6);
  EXPECT_EQ(sphere_albedo(overridden, 0), Rgb::all(0.25F));
}

TEST(Particles, BarePointsGetARadiusFromTheirSpacing) {
  std::string rows;
  for (int i = 0; i < 1000; ++i)
    rows += fmt::format("{} {} {}\n", 5 * (i % 10), 5 * (i / 10 % 10), 5 * (i / 100));
  EXPECT_FLOAT_EQ(particle(read_bare("scan.xyz", rows), 7).radius, 3);
  EXPECT_TRUE(near(sphere_albedo(read_bare("scan.xyz", "//X Y Z R G B\n0.5 0 0 255 188 0\n"), 0),
                   {1, 0.5029F, 0}, 1e-3F));
}

}  // namespace
}  // namespace raykiln::test
