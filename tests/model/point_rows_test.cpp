#include "tests/support/particles.h"

namespace raykiln::test {
namespace {

using testing::HasSubstr;

TEST(PointRows, SeparatorsHeadersAndCountsChangeNothing) {
  for (const char* text :
       {"1.5 2 3\n4 5 6\n", "1.5,2,3\n4,5,6\n", "1.5, 2, 3,\n,,,\n4, 5, 6,\n", "1.5;2;3\n4;5;6\n",
        "1,5;2;3\n4;5;6\n", "1,5\t2\t3\n4\t5\t6\n", "\"1.5\",\"2\",\"3\"\n\"4\",\"5\",\"6\"\n",
        "2\n1.5 2 3\n4 5 6\n", "2\n\n1.5 2 3\n4 5 6\n", "X Y Z\n1.5 2 3\n4 5 6\n",
        "//X,Y,Z\n2\n1.5,2,3\n4,5,6\n", "Survey of 2024\n\nEast;North;Up\n1.5;2;3\n4;5;6\n",
        "id,Z (m),Y (m),X (m)\nP1,3,2,1.5\nP2,6,5,4\n", ",x,y,z\n0,1.5,2,3\n1,4,5,6\n",
        "\"t\",\"Points:0\",\"Points:1\",\"Points:2\"\n9,1.5,2,3\n8,4,5,6\n",
        "P1,1.5,2,3,TREE\nP2,4,5,6,EDGE\n", "O 1.5 2 3\nH 4 5 6\n", "0.15D1 2D0 3\n4 5 6\n",
        "# a note\n1.5 2 3\nnan nan nan\n# another\n4 5 6 7\n"}) {
    SCOPED_TRACE(text);
    const SceneDescription scene = read_bare("a.xyz", text);
    ASSERT_EQ(scene.size(), 2);
    EXPECT_EQ(particle(scene, 0).center, (Vec3{1.5F, 2, 3}));
    EXPECT_EQ(particle(scene, 1).center, (Vec3{4, 5, 6}));
  }
  EXPECT_EQ(particle(read_bare("a.xyz", "2\n1 2 3 9\n4 5 6 9\n"), 1).center, (Vec3{4, 5, 6}));
}

TEST(PointRows, TheColourIsFoundAmongOtherColumns) {
  for (const auto& [red, blue] : std::initializer_list<std::pair<const char*, const char*>>{
           {"255 0 0", "0 0 255"},
           {"255.0 0.0 0.0 255.0", "0.0 0.0 255.0 255.0"},
           {"255 0 0 0.0 0.0 1.0", "0 0 255 0.0 0.0 1.0"},
           {"0.6 0.8 0 255 0 0", "0 0 1 0 0 255"},
           {"-1200 255 0 0", "900 0 0 255"},
           {"1.0 0.001 0.001 0.6 0.8 0", "0.001 0.001 1.0 0 0 1"},
           {"65535 0 0", "0 300 65535"},
           {"1 0 0", "0 0 1"}}) {
    const SceneDescription scene =
        read_bare("a.xyz", fmt::format("0 0 0 {}\n1 0 0 {}\n", red, blue));
    EXPECT_TRUE(near(sphere_albedo(scene, 0), {1, 0, 0}, 0.01F)) << red;
    EXPECT_TRUE(near(sphere_albedo(scene, 1), {0, 0, 1}, 0.01F)) << red;
  }
  EXPECT_EQ(sphere_albedo(read_bare("a.xyz", "0 0 0 0 0 1\n1 0 0 0.6 0 0.8\n"), 0), Rgb::all(0.5F));
}

TEST(PointRows, AHeaderSettlesWhatValuesLeaveOpen) {
  const std::string rows = "0 0 0 10 255 0 0\n1 0 0 20 0 9 255\n";
  EXPECT_TRUE(warns_of(read_bare("a.xyz", rows), "columns 4 to 6 are taken for the colour"));
  EXPECT_EQ(sphere_albedo(read_bare("a.xyz", "x y z i r g b\n" + rows), 0), (Rgb{1, 0, 0}));
}

TEST(PointRows, DarkPointsStayDark) {
  const SceneDescription scene = read_bare("a.xyz", "0 0 0 1 1 1\n1 0 0 0 1 0\n2 0 0 200 30 30\n");
  EXPECT_TRUE(near(sphere_albedo(scene, 0), {}, 0.001F));
  EXPECT_TRUE(near(sphere_albedo(scene, 1), {}, 0.001F));
  EXPECT_NEAR(sphere_albedo(scene, 2).x, 0.578, 0.002);
}

TEST(PointRows, DamageIsNamed) {
  EXPECT_THAT(bare_error("a.xyz", "1,2,3\n#N/A,5,6\n"), HasSubstr("found '#N/A'"));
  EXPECT_EQ(bare_error("a.xyz", "1 2.x 3\n4 5 6\n"),
            "a.xyz: line 1: expected a number, found '2.x'");
  EXPECT_EQ(bare_error("a.xyz", "1,2,3,4\n4,,6,7\n"),
            "a.xyz: line 2: expected a number, found '(empty)'");
  EXPECT_THAT(bare_error("a.xyz", "1,234;2.5;3\n"), HasSubstr("found '1,234'"));
  EXPECT_THAT(bare_error("a.xyz", "3\n1 2 3\n4 5 6\n"),
              HasSubstr("cut short: it announces 3 points, but holds 2"));
  EXPECT_THAT(bare_error("a.xyz", std::string("\xFF\xFE\x31\0", 4)), HasSubstr("UTF-16"));
}

}  // namespace
}  // namespace raykiln::test
