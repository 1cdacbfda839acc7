#include <set>

#include "physics/sampling/philox.h"
#include "physics/sampling/sampler.h"
#include "physics/sampling/warp.h"
#include "tests/support/assertions.h"
#include "tests/support/chi_square.h"
#include "tests/support/curand_host.h"

namespace raykiln::test {
namespace {

TEST(Philox, GivesThePublishedWordForZeros) { EXPECT_EQ(pixel_key(0, 0), 0x6627e8d5U); }

TEST(Philox, HostMatchesCurandsHeader) {
  if (!curand_first_word(0, 0)) GTEST_SKIP() << "this build has no CUDA toolkit";
  const std::array<uint64_t, 6> values{0, 1, 809'999, 1ULL << 32, 999'999'999'999, ~0ULL};
  for (const uint64_t seed : values) {
    for (const uint64_t pixel : values)
      EXPECT_EQ(pixel_key(seed, pixel), curand_first_word(seed, pixel));
  }
}

TEST(Sobol, SecondCoordinateMatchesItsDirectionNumbers) {
  for (uint32_t step = 0; step < 5000; ++step) {
    const uint32_t index = step * 858'993;
    uint32_t expected = 0;
    uint32_t direction = 1U << 31;
    for (uint32_t bits = index; bits != 0; bits >>= 1, direction ^= direction >> 1) {
      expected ^= (bits & 1) * direction;
    }
    ASSERT_EQ(reverse_bits(sobol_second(index)), expected);
  }
}

TEST(Sobol, NeverReachesOne) { EXPECT_LT(to_unit_interval(~0U), 1); }

TEST(Sampler, AlignedRunsFillEveryElementaryInterval) {
  constexpr uint32_t run = 256;
  for (const uint32_t first : {0U, run, (1U << 31) - run}) {
    for (uint32_t columns = 1; columns <= run; columns *= 2) {
      std::set<std::pair<size_t, size_t>> cells;
      for (uint32_t sample = first; sample < first + run; ++sample) {
        const Vec2 u = Sampler(pixel_key(0, columns), sample).draw_2d(Purpose::direction, 3);
        cells.emplace(cell_along(u.x, columns), cell_along(u.y, run / columns));
      }
      EXPECT_EQ(cells.size(), run) << columns << " columns from sample " << first;
    }
  }
}

TEST(Sampler, OneSampleOfManyPixelsIsUniform) {
  uint64_t pixel = 0;
  EXPECT_TRUE(fills_cube([&] {
    const Sampler sampler(pixel_key(7, pixel++), 0);
    const Vec2 film = sampler.draw_2d(Purpose::film, 0);
    return Vec3d{film.x, film.y, sampler.draw_1d(Purpose::lens, 0)};
  }));
}

TEST(Sampler, OnePixelsSequencesAreIndependent) {
  for (uint64_t pixel = 0; pixel < 8; ++pixel) {
    uint32_t sample = 0;
    EXPECT_TRUE(fills_cube([&] {
      const Sampler sampler(pixel_key(0, pixel), sample++);
      return Vec3d{sampler.draw_2d(Purpose::direction, 1).x,
                   sampler.draw_2d(Purpose::direction, 2).y, sampler.draw_1d(Purpose::roulette, 1)};
    }));
  }
}

TEST(Warp, DiskIsUniform) {
  Uniform uniform;
  EXPECT_TRUE(fills_cube([&] {
    const Vec2 p = sample_disk(uniform.pair());
    return Vec3d{square(p.x) + square(p.y), turn_of({p.x, p.y, 0}), uniform()};
  }));
}

TEST(Warp, BallIsUniform) {
  Uniform uniform;
  EXPECT_TRUE(fills_cube([&] {
    const Vec3 p = sample_ball(uniform.pair(), uniform());
    return Vec3d{std::pow(length(p), 3), (normalize(p).z + 1) / 2, turn_of(p)};
  }));
}

TEST(Warp, SphereIsUniform) {
  Uniform uniform;
  EXPECT_TRUE(follows_pdf([&] { return sample_sphere(uniform.pair()); },
                          [](Vec3) { return 1 / (4 * pi); }));
}

TEST(Warp, CosineHemisphereFollowsItsPdf) {
  Uniform uniform;
  EXPECT_TRUE(follows_pdf([&] { return sample_cosine_hemisphere(uniform.pair()); },
                          [](Vec3 v) { return cosine_hemisphere_pdf(v.z); }));
}

TEST(Warp, TheHarnessRefusesAWrongPdf) {
  Uniform uniform;
  EXPECT_FALSE(
      follows_pdf([&] { return sample_cosine_hemisphere(uniform.pair()); },
                  [](Vec3 v) { return 2.05F / (2 * pi) * std::pow(greater(v.z, 0), 1.05F); }));
}

TEST(Warp, ExtremeDrawsGiveUnitDirections) {
  const std::array draws{0.0F, roundoff, 0.5F - roundoff, 0.5F, 1 - roundoff};
  for (const float x : draws) {
    for (const float y : draws) {
      EXPECT_NEAR(length(sample_sphere({x, y})), 1, 1e-6);
      EXPECT_NEAR(length(sample_cosine_hemisphere({x, y})), 1, 1e-6);
      EXPECT_GT(sample_cosine_hemisphere({x, y}).z, 0);
    }
  }
}

}  // namespace
}  // namespace raykiln::test
