#include "tests/support/particles.h"

namespace raykiln::test {
namespace {

using testing::HasSubstr;

std::string lammps_frame(std::string_view box, std::string_view atoms) {
  return fmt::format(
      "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n2\nITEM: BOX BOUNDS {}\nITEM: ATOMS {}\n", box,
      atoms);
}

constexpr std::string_view upright_box = "pp pp pp\n-1 9\n0 20\n0 30";

constexpr std::string_view water_gro =
    "Water, t= 0.0\n 3\n"
    "    1SOL     OW99999   0.100-100.200   0.300  0.1227 -0.0580  0.0434\n"
    "    1SOL     MW    0   0.100   0.200   0.310  0.1227 -0.0580  0.0434\n"
    "    2NA      NA    1   1.000   0.200   0.300  0.1227 -0.0580  0.0434\n"
    "   1.8   1.8   1.8\n";

TEST(Simulations, TypesAreSeparateSpheresInClearColours) {
  for (const std::string names : {"12", "AB", "01", "23"}) {
    const SceneDescription scene = read_bare(
        "a.xyz",
        fmt::format("3\n\n{0} 0 0 0\n{1} 1.12 0 0\n{0} 1.12 1.12 0\n", names[0], names[1]));
    EXPECT_NEAR(particle(scene, 1).radius, 0.45 * 1.12, 1e-6) << names;
    EXPECT_EQ(sphere_albedo(scene, 0), sphere_albedo(scene, 2));
    EXPECT_GT(length(sphere_albedo(scene, 0) - sphere_albedo(scene, 1)), 0.5);
  }
}

TEST(Simulations, AtomicNumbersAreNoTypes) {
  EXPECT_TRUE(are_elements(read_bare("a.xyz", "2\n\n8 0 0 0\n1 1 0 0\n"), "O H"));
  EXPECT_TRUE(are_elements(read_bare("a.xyz", "2\n\nB 0 0 0\nC 1 0 0\n"), "B C"));
  EXPECT_TRUE(
      are_elements(read_bare("a.xyz", "2\nProperties=Z:I:1:pos:R:3\n1 0 0 0\n2 1 0 0\n"), "H He"));
  EXPECT_FALSE(
      are_elements(read_bare("a.xyz", "2\nAtoms. Timestep: 0\n8 0 0 0\n1 1 0 0\n"), "O H"));
}

TEST(Simulations, LammpsPositionsOfEveryKindAgree) {
  for (const char* atoms :
       {"id type x y z\n1 1 4 5 15\n2 2 0 0 0", "type zs ys xs\n1 .5 .25 .5\n2 0 0 .1",
        "xu yu zu vx\n4 5 15 9\n0 0 0 9", "xu yu z\n4 5 15\n0 0 0",
        "xsu ysu zsu\n.5 .25 .5\n.1 0 0", "\n1 1 .5 .25 .5\n2 2 .1 0 0"}) {
    for (const std::string& copy : untidy_copies(lammps_frame(upright_box, atoms)))
      EXPECT_EQ(particle(read_bare("a.lammpstrj", copy), 0).center, (Vec3{4, 5, 15})) << atoms;
  }
}

TEST(Simulations, LammpsBoxesMayTilt) {
  // The edges (10, 0, 0), (2, 20, 0) and (-3, -4, 30), from the corner (1, 1, 1).
  for (const char* box : {"xy xz yz pp pp pp\n-2 13 2\n-3 21 -3\n1 31 -4",
                          "abc origin pp pp pp\n10 0 0 1\n2 20 0 1\n-3 -4 30 1"}) {
    const SceneDescription scene =
        read_bare("dump.melt", lammps_frame(box, "xs ys zs\n0 0 0\n1 .5 1"));
    EXPECT_EQ(particle(scene, 0).center, Vec3::all(1));
    EXPECT_EQ(particle(scene, 1).center, (Vec3{9, 7, 31}));
  }
}

TEST(Simulations, LammpsGivesElementsSizesAndItsFirstFrame) {
  const std::string frame = lammps_frame(upright_box, "type element x y z\n1 Si 0 0 0\n2 O 2 0 0");
  EXPECT_TRUE(are_elements(read_bare("a.dump", frame + frame), "Si O"));
  EXPECT_TRUE(warns_of(read_bare("a.dump", frame + frame), "more frames"));
  EXPECT_FALSE(warns_of(read_bare("a.dump", frame), "more frames"));
  EXPECT_EQ(
      particle(read_bare("a.dump", lammps_frame(upright_box, "x y diameter\n0 0 3\n5 0 1")), 0)
          .radius,
      1.5F);
  EXPECT_THAT(bare_error("a.dump", frame.substr(0, frame.size() - 10)),
              HasSubstr("cut short after 1 of its 2 atoms"));
  EXPECT_THAT(bare_error("a.dump", frame + "2 O 4 0 0\n"), HasSubstr("line 12: expected 2 atoms"));
  EXPECT_THAT(bare_error("a.dump", replaced(frame, " x y z", " vx vy vz")),
              HasSubstr("line 9: expected the columns x y z"));
}

TEST(Simulations, GroIsInNanometresAndFixedColumns) {
  const std::string text(water_gro);
  const SceneDescription scene = read_bare("a.gro", text + text);
  EXPECT_TRUE(are_elements(scene, "O Na"));
  EXPECT_TRUE(near(particle(scene, 0).center, {1, -1002, 3}, 1e-4F));
  EXPECT_TRUE(warns_of(scene, "more frames"));
  const SceneDescription precise =
      read_bare("a.gro", "\n1\n    1ALA     CA    1   0.12345   0.20000   0.30000\n1 1 1\n");
  EXPECT_TRUE(near(particle(precise, 0).center, {1.2345F, 2, 3}, 1e-6F));
  EXPECT_THAT(bare_error("a.gro", replaced(text, "\n 3\n", "\n 2\n")),
              HasSubstr("line 5: expected the box after 2 atoms"));
  EXPECT_THAT(bare_error("a.gro", text.substr(0, 60)),
              HasSubstr("line 3: expected a coordinate in columns 37 to 44"));
}

}  // namespace
}  // namespace raykiln::test
