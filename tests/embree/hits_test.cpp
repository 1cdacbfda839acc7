#include "host/backend/flatten.h"
#include "physics/scene/bvh_traversal.h"
#include "tests/embree/embree_scene.h"
#include "tests/support/chi_square.h"

namespace raykiln::test {
namespace {

TEST(Embree, FindsTheSameHitsOnRandomRays) {
  Uniform uniform;
  SceneDescription scene;
  for (int i = 0; i < 20'000; ++i) {
    const Vec3 p = uniform.point(1);
    const float size = std::pow(10.0F, uniform.between(-3, -1.3F));
    scene.add(Triangle{p, p + uniform.point(size), p + uniform.point(size)},
              scene.default_material());
    if (i % 10 == 0) scene.add(Sphere{uniform.point(1), size}, scene.default_material());
  }
  EmbreeScene oracle(scene);
  oracle.build();
  const HostScene flat = flatten_for_kernel(scene);

  constexpr int rays = 100'000;
  int hits = 0;
  int disputes = 0;
  for (int i = 0; i < rays; ++i) {
    const Ray ray{uniform.point(1.2F), uniform.direction()};
    const float ours = RayCaster(view_of(flat)).closest_hit({ray, {}, 0}).distance;
    const float theirs = oracle.distance(ray);
    hits += ours < infinity ? 1 : 0;
    disputes += ours == theirs || std::abs(ours - theirs) < 1e-4F ? 0 : 1;
  }
  EXPECT_GT(hits, rays / 8);
  EXPECT_LE(disputes, 5);  // Rounding decides a ray that grazes an edge.
}

}  // namespace
}  // namespace raykiln::test
