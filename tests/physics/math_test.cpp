#include <random>

#include "physics/film/accumulate.h"
#include "physics/film/develop.h"
#include "physics/math/elementary.h"
#include "physics/math/frame.h"
#include "physics/math/tagged.h"
#include "tests/support/assertions.h"
#include "tests/support/chi_square.h"

namespace raykiln::test {
namespace {

TEST(Math, CubeRootMatchesTheLibrary) {
  EXPECT_EQ(cube_root(0), 0);
  for (int step = 0; step <= 2400; ++step) {
    const float x = std::exp2(static_cast<float>(-step) / 100);
    ASSERT_NEAR(cube_root(x) / std::cbrt(x), 1, 1e-6) << x;
  }
}

TEST(Math, SmallSineAndCosineMatchTheLibrary) {
  for (int step = -1000; step <= 1000; ++step) {
    const float angle = pi / 4000 * static_cast<float>(step);
    ASSERT_NEAR(small_sin(angle), std::sin(double{angle}), 1.2e-7);
    ASSERT_NEAR(small_cos(angle), std::cos(double{angle}), 1.2e-7);
  }
}

TEST(Math, AngleMatchesAtan2) {
  Uniform uniform;
  for (int i = 0; i < 10'000; ++i) {
    const Vec3 v = uniform.point(std::exp2(uniform.between(-40, 40)));
    ASSERT_NEAR(angle_of(v.y, v.x), std::atan2(double{v.y}, double{v.x}), 5e-7);
  }
  EXPECT_EQ(angle_of(0, 0), 0);
}

TEST(Math, LogMatchesTheLibrary) {
  for (int step = -3000; step <= 3000; ++step) {
    const float x = std::exp2(static_cast<float>(step) / 100);
    ASSERT_NEAR(natural_log(x), std::log(double{x}), 3e-7 * std::abs(std::log(x)));
  }
}

TEST(Math, PowerMatchesTheLibrary) {
  for (const float exponent : {0.0F, 1.0F, 5.5F, 32.0F, 1e4F}) {
    for (int step = 0; step <= 1000; ++step) {
      const float x = 1 - square(static_cast<float>(step) / 1000);
      ASSERT_NEAR(unit_power(x, exponent), std::pow(double{x}, double{exponent}), 5e-7)
          << x << "^" << exponent;
    }
  }
}

TEST(Math, FramesAreOrthonormalAndRightHanded) {
  Uniform uniform;
  std::vector<Vec3> axes{{0, 0, 1}, {0, 0, -1}, {1, 0, -0.0F}, {1e-4F, 0, -1}};
  std::generate_n(std::back_inserter(axes), 1000, [&] { return uniform.direction(); });
  for (const Vec3 axis : axes) {
    const Frame frame = Frame::around(axis);
    ASSERT_TRUE(near({length(frame.x), length(frame.y), dot(frame.x, frame.y)}, {1, 1, 0}, 1e-6F));
    ASSERT_TRUE(near(cross(frame.x, frame.y), axis, 1e-6F));
  }
}

TEST(Math, TaggedValuesComeBackAsTheirKind) {
  using Value = Tagged<int32_t, float, Vec3>;
  const auto size = [](auto value) { return sizeof value; };
  EXPECT_EQ(Value(2.5F).tag(), 1);
  EXPECT_EQ(Value(2.5F).as<float>(), 2.5F);
  EXPECT_EQ(Value(Vec3{1, 2, 3}).as<Vec3>(), (Vec3{1, 2, 3}));
  EXPECT_EQ(Value(Vec3{}).visit(size), sizeof(Vec3));
}

/// Of a pixel whose samples fill these groups.
Rgb folded_mean(std::vector<GroupSum> groups, uint32_t samples) {
  Vec3d record{};
  char* const bytes = reinterpret_cast<char*>(&record);
  Accumulator{{{0, 1, 0, 0, 1}, {0, samples}}, {}, bytes, groups.data()}.fold(0);
  return Developer{{}, samples, {}, nullptr, nullptr, nullptr}.develop(bytes).color;
}

TEST(Sums, AHundredMillionSamplesKeepTheirMean) {
  constexpr uint32_t samples = 100'000'000;
  GroupSum group;
  for (uint32_t i = 0; i < samples_per_group; ++i) group.add_sample(Rgb::all(0.3F), i);
  EXPECT_TRUE(near(folded_mean(std::vector(samples / samples_per_group, group), samples),
                   Rgb::all(0.3F), 0.3e-6F));
}

TEST(Sums, OneBadSampleAmong99IsLeftOut) {
  for (const float bad : {std::nanf(""), infinity, -infinity}) {
    std::vector<GroupSum> groups(7);
    for (uint32_t i = 0; i < 99; ++i)
      EXPECT_EQ(groups[i / samples_per_group].add_sample({1, i == 40 ? bad : 1, 1}, i), i != 40);
    EXPECT_TRUE(near(folded_mean(groups, 99), Rgb::all(98.0F / 99), 1e-6F));
  }
}

TEST(Sums, TheDeviationOfIndependentSamplesIsTheirStandardError) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c, cert-msc51-cpp)
  for (const uint32_t samples : {2, 3, 10, 16, 20, 64, 70, 100}) {
    constexpr int pixels = 4000;
    double squares = 0;
    for (int pixel = 0; pixel < pixels; ++pixel) {
      Statistics statistics{samples, 0, 0, {}};
      Vec3d sum{};
      for (uint32_t first = 0; first < samples; first += samples_per_group) {
        GroupSum group;
        for (uint32_t i = first; i < std::min(first + samples_per_group, samples); ++i)
          group.add_sample({static_cast<float>(random() % 2), 5, 0}, i);
        statistics.add(group, first);
        sum += group.radiance().as<double>();
      }
      squares += square(statistics.deviation(sum));
    }
    EXPECT_NEAR(squares / pixels / (0.25 / samples), 1, 0.1) << samples;
  }
}

}  // namespace
}  // namespace raykiln::test
