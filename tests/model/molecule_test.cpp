#include "host/image/display.h"
#include "tests/support/particles.h"

namespace raykiln::test {
namespace {

using testing::HasSubstr;

/// Records with no element column, from names in their four columns and residues.
std::string pdb_of(std::initializer_list<std::pair<const char*, const char*>> atoms) {
  std::string text;
  for (const auto& [name, residue] : atoms) {
    text += fmt::format("ATOM      1 {:<4} {:<4}    1    {:8.3f}   0.000   0.000  1.00  0.00\n",
                        name, residue, static_cast<double>(text.size()) / 10);
  }
  return text;
}

std::string cif_loop(std::string_view category, std::initializer_list<const char*> items,
                     std::string_view rows) {
  std::string text = "loop_\n";
  for (const char* item : items) text += fmt::format("{}{}\n", category, item);
  return text += rows;
}

std::string rock_salt(std::string_view symmetry) {
  return fmt::format(
      "data_a\n_cell_length_a 5.64(1)\n_cell_length_b 5.64\n_cell_length_c 5.64\n{}\n{}", symmetry,
      cif_loop("_atom_site_", {"label", "fract_x", "fract_y", "fract_z"},
               "Na1 0 0 0\nCl1 .5 .5 .5\n"));
}

TEST(Molecules, IonsAreKnownByTheirResidues) {
  const std::string ions = pdb_of({{" SOD", "SOD"},
                                   {" CLA", "CLA"},
                                   {" POT", "POT"},
                                   {" NA", "NA"},
                                   {" CL", "CL"},
                                   {" MG", "MG"},
                                   {" ZN", "ZN2"},
                                   {" CA", "CA"},
                                   {" Na+", "Na+"},
                                   {" CS", "ION"}});
  EXPECT_TRUE(are_elements(read_bare("a.pdb", ions), "Na Cl K Na Cl Mg Zn Ca Na Cs"));
}

TEST(Molecules, NamesWithinAMoleculeAreNoMetals) {
  const std::string aligned = pdb_of({{" CA", "ALA"},
                                      {"HG21", "THR"},
                                      {"1HB", "ALA"},
                                      {" NA", "HEM"},
                                      {" CAD", "HEM"},
                                      {"FE", "HEM"},
                                      {"CO", "B12"},
                                      {" PB", "ATP"},
                                      {" CL1", "LIG"},
                                      {" OH2", "TIP3"}});
  EXPECT_TRUE(are_elements(read_bare("a.pdb", aligned), "C H H N C Fe Co P Cl O"));
  const std::string flush_left =
      pdb_of({{"CA", "SER"}, {"HG", "SER"}, {"NE", "ARG"}, {"SE", "MSE"}, {"BR", "LIG"}});
  EXPECT_TRUE(are_elements(read_bare("a.pdb", flush_left), "C H N Se Br"));
  EXPECT_TRUE(are_elements(read_bare("a.xyz", "3\n\nCA 0 0 0\nCB 1 0 0\nSOD 5 0 0\n"), "C C Na"));
}

TEST(Molecules, DummySitesAreLeftOutAndNamed) {
  const SceneDescription scene = read_bare("a.pdb", pdb_of({{" MW", "SOL"},
                                                            {" OW", "SOL"},
                                                            {" EPW", "WAT"},
                                                            {" LP1", "SOL"},
                                                            {" MN1", "LYS"},
                                                            {"DOH2", "SWM4"},
                                                            {" HW1", "SOL"}}));
  EXPECT_TRUE(are_elements(scene, "O H"));
  EXPECT_TRUE(warns_of(scene, "dummy sites are left out: DOH2, EPW, LP1, MN1, MW"));
}

TEST(Molecules, HeavyElementsHaveJmolsColours) {
  const SceneDescription scene =
      read_bare("a.xyz", "6\n\nCs 0 0 0\nPb 6 0 0\nPt 12 0 0\nW 18 0 0\nBa 24 0 0\nU 30 0 0\n");
  size_t i = 0;
  for (const uint32_t rgb : {0x57178F, 0x575961, 0xD0D0E0, 0x2194D6, 0x00C900, 0x008FFF}) {
    const auto level = [&](int shift) {
      return to_linear(static_cast<float>(rgb >> shift & 255) / 255, Transfer::srgb);
    };
    EXPECT_TRUE(
        near(sphere_albedo(scene, i++), 0.85F * Rgb{level(16), level(8), level(0)}, 0.002F));
  }
}

TEST(Molecules, FurtherModelsAreMentionedUnlessTheyFormAnAssembly) {
  const std::string atom = pdb_of({{" O", "HOH"}});
  const std::string model = "MODEL        1\n" + atom + "ENDMDL\n";
  for (const std::string& text : {model + model, fmt::format("{0}END\n{0}", atom)}) {
    EXPECT_EQ(read_bare("a.pdb", text).size(), 1);
    EXPECT_TRUE(warns_of(read_bare("a.pdb", text), "more frames"));
  }
  EXPECT_EQ(read_bare("a.pdb1", model + model).size(), 2);
  EXPECT_EQ(read_bare("a.pdb12", "EXPDTA    SOLUTION NMR\n" + model + model).size(), 1);
  EXPECT_THAT(read_bare("a.pdb", "HEADER    TEST\n" + atom).warnings, testing::IsEmpty());
}

TEST(Molecules, MmcifNeedsOnlyCoordinatesAndSomeName) {
  const auto read = [](std::initializer_list<const char*> items, std::string_view rows) {
    return read_bare("a.cif", "data_a\n" + cif_loop("_atom_site.", items, rows));
  };
  EXPECT_TRUE(are_elements(
      read({"Cartn_x", "Cartn_y", "Cartn_z", "type_symbol"}, "0 0 0 N\n1 0 0 ZN\n"), "N Zn"));
  const SceneDescription named =
      read({"auth_atom_id", "auth_comp_id", "Cartn_x", "Cartn_y", "Cartn_z", "pdbx_PDB_model_num"},
           "CA ALA 0 0 0 3\n\"O5'\" DA 1 0 0 3\nCA CA 5 0 0 3\nCA ALA 0 0 0 4\n");
  EXPECT_TRUE(are_elements(named, "C O Ca"));
  EXPECT_TRUE(warns_of(named, "more frames"));
  EXPECT_THAT(error_from([&] { read({"Cartn_x", "Cartn_y", "Cartn_z"}, "0 0 0\n1 O.5 0\n"); }),
              HasSubstr("atom 2: expected a coordinate, found 'O.5'"));
}

TEST(Molecules, ACrystalFillsItsCell) {
  for (const char* symmetry : {"_symmetry_space_group_name_H-M 'F m -3 m'",
                               "_space_group_IT_number 225", "_space_group_name_Hall '-F 4 2 3'",
                               "loop_\n_symmetry_equiv_pos_as_xyz\nx,y,z\n'x+1/2, y+1/2, "
                               "z'\nx+0.5,y,z+.5\n-x,1/2-y,1/2-z\n-x,-y,-z"}) {
    const SceneDescription scene = read_bare("a.cif", rock_salt(symmetry));
    EXPECT_TRUE(are_elements(scene, "Na Na Na Na Cl Cl Cl Cl")) << symmetry;
    for (const Sphere& atom : scene.shapes.of<Sphere>())
      EXPECT_TRUE(near(abs(atom.center - Vec3::all(1.41F)), Vec3::all(1.41F), 1e-5F));
  }
  const SceneDescription slanted = read_bare("a.cif", rock_salt("_cell_angle_gamma 120"));
  EXPECT_TRUE(near(particle(slanted, 1).center,
                   {1.41F, 1.41F * std::numbers::sqrt3_v<float>, 2.82F}, 1e-5F));
  EXPECT_THAT(bare_error("a.cif", rock_salt("_space_group_name_H-M_alt Q9")),
              HasSubstr("'Q9' is unknown"));
  EXPECT_THAT(bare_error("a.cif", replaced(rock_salt(""), "_length_b", "_b")),
              HasSubstr("_cell_length_b"));
}

TEST(Molecules, ALigandTakesItsFullestCoordinates) {
  const std::string text =
      "data_a\n" +
      cif_loop("_chem_comp_atom.",
               {"type_symbol", "model_Cartn_x", "model_Cartn_y", "model_Cartn_z",
                "pdbx_model_Cartn_x_ideal", "pdbx_model_Cartn_y_ideal", "pdbx_model_Cartn_z_ideal"},
               "O 1 1 1 2 2 2\nFE 3 3 3 ? ? ?\n");
  EXPECT_TRUE(are_elements(read_bare("a.cif", text), "O Fe"));
  EXPECT_EQ(particle(read_bare("a.cif", text), 0).center, Vec3::all(1));
  EXPECT_EQ(particle(read_bare("a.cif", replaced(text, "?", "4")), 0).center, Vec3::all(2));
}

TEST(Molecules, XyzMayHaveOtherLinesAndNotations) {
  const SceneDescription qm9 =
      read_bare("a.xyz",
                "2\ngdb "
                "3\t799.5\t437.9\nO\t2.5*^-1\t1D+0\t0\t-0.58\nH\t1\t0\t0\t0.29\n1671.4\t3803."
                "6\t3907.6\t4.5\nO\tO\n");
  EXPECT_TRUE(are_elements(qm9, "O H"));
  EXPECT_EQ(particle(qm9, 0).center, (Vec3{0.25F, 1, 0}));
  EXPECT_THAT(qm9.warnings, testing::IsEmpty());
  EXPECT_TRUE(are_elements(
      read_bare("a.xyz", "1\nProperties = id:I:1:species:S:1:pos:R:3\n1 O 0 0 0\n"), "O"));
  EXPECT_TRUE(warns_of(read_bare("a.xyz", "1\n\nO 0 0 0\n1\n\nO 1 0 0\n"), "more frames"));
}

}  // namespace
}  // namespace raykiln::test
