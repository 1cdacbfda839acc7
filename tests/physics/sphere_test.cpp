#include "physics/geometry/sphere.h"

#include "physics/math/frame.h"
#include "tests/support/assertions.h"
#include "tests/support/chi_square.h"

namespace raykiln::test {
namespace {

constexpr Ray along_z{{0, 0, 0}, {0, 0, 1}};

Surface sphere_surface(const Sphere& sphere, const Ray& ray) {
  return surface_at(sphere, ray, intersect(sphere, ray));
}

TEST(Sphere, IsHitFromOutsideAndInsideButNotFromBehind) {
  EXPECT_EQ(intersect(Sphere{{0, 0, 5}, 2}, along_z), 3);
  EXPECT_EQ(intersect(Sphere{{0, 0, 1}, 2}, along_z), 3);
  EXPECT_EQ(intersect(Sphere{{0, 0, -1}, 2}, along_z), 1);
  EXPECT_EQ(intersect(Sphere{{0, 0, 0}, -2}, along_z), 2);
  EXPECT_EQ(intersect(Sphere{{0, 0, -5}, 2}, along_z), infinity);
  EXPECT_EQ(intersect(Sphere{{2.001F, 0, 5}, 2}, along_z), infinity);
}

TEST(Sphere, ANegativeRadiusSwapsFrontAndBack) {
  EXPECT_TRUE(sphere_surface(Sphere{{0, 0, 5}, 2}, along_z).is_front());
  EXPECT_FALSE(sphere_surface(Sphere{{0, 0, 0}, 2}, along_z).is_front());
  EXPECT_FALSE(sphere_surface(Sphere{{0, 0, 5}, -2}, along_z).is_front());
  EXPECT_TRUE(sphere_surface(Sphere{{0, 0, 0}, -2}, along_z).is_front());
  EXPECT_EQ(sphere_surface(Sphere{{0, 0, 5}, -2}, along_z).normal, (Vec3{0, 0, -1}));
}

TEST(Sphere, KeepsItsShapeAMillionRadiiAway) {
  const Sphere sphere{{0.6F, 0, 1e6F}, 1};
  EXPECT_NEAR(intersect(sphere, along_z), 1e6 - 0.8, 0.2);
  EXPECT_TRUE(near(sphere_surface(sphere, along_z).normal, {-0.6F, 0, -0.8F}, 1e-6F));
  EXPECT_EQ(intersect(Sphere{{1.001F, 0, 1e6F}, 1}, along_z), infinity);
}

TEST(Sphere, RaysLeaveOnTheRightSideAtAnyScale) {
  Uniform uniform;
  for (int i = 0; i < 300'000; ++i) {
    const float radius = std::pow(10.0F, uniform.between(-15, 13));
    const Sphere sphere{uniform.point(radius * std::pow(10.0F, uniform.between(-1, 4))), radius};
    const Vec3 origin = sphere.center + 3 * radius * uniform.direction();
    const Ray ray{origin, normalize(sphere.center + uniform.point(radius) - origin)};
    if (intersect(sphere, ray) == infinity) continue;
    const Surface surface = sphere_surface(sphere, ray);
    const Vec3 grazing = normalize(
        Frame::around(surface.normal).to_world({1, 0, std::pow(10.0F, uniform.between(-4, 1))}));
    ASSERT_EQ(intersect(sphere, surface.leave(grazing)), infinity) << i;
    ASSERT_LT(intersect(sphere, surface.leave(-grazing)), infinity) << i;
    ASSERT_FALSE(sphere_surface(sphere, surface.leave(-grazing)).is_front()) << i;
  }
}

}  // namespace
}  // namespace raykiln::test
