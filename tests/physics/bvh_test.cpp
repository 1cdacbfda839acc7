#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <tbb/task_arena.h>

#include "host/backend/flatten.h"
#include "host/cpu/beam.h"
#include "host/error.h"
#include "raykiln/scene/queries.h"
#include "tests/support/chi_square.h"
#include "tests/support/sphere_sets.h"

namespace raykiln::test {
namespace {

uint32_t depth_below(const Bvh& bvh, const Bvh::Node& node) {
  if (node.is_leaf()) return 0;
  return 1 + std::max(depth_below(bvh, bvh.nodes[node.first]),
                      depth_below(bvh, bvh.nodes[node.first + 1]));
}

/// Aims rays near the spheres, from near and far, some along an axis.
template <Walk walk>
bool hits_equal_brute_force(const SceneDescription& scene, uint32_t leaf_size, uint32_t seed) {
  const HostScene flat = flatten_for_kernel(scene, {.leaf_size = leaf_size, .walk = walk});
  Uniform uniform(seed);
  for (size_t i = 0; i < 200; ++i) {
    const Sphere target =
        scene.shapes.of<Sphere>().empty()
            ? Sphere{{}, 1}
            : scene.shapes.of<Sphere>()[i * 7919 % scene.shapes.of<Sphere>().size()];
    const Vec3 direction = i % 4 == 0 ? Vec3{0, -1, 0} : uniform.direction();
    const float radius = std::abs(target.radius);
    const Ray ray{target.center + uniform.point(radius) -
                      radius * std::exp2(uniform.between(-2, 12)) * direction,
                  direction};
    float nearest = infinity;
    for (const Sphere& sphere : scene.shapes.of<Sphere>())
      nearest = std::min(nearest, intersect(sphere, ray));
    if (closest_hit(view_of(flat), {ray, {}, 0}).distance != nearest) return false;
    if (closest_hit<Repertoire::plain, walk>(view_of(flat), {ray, {}, 0}).distance != nearest)
      return false;
  }
  return true;
}

TEST(Bvh, HitsEqualBruteForceOnRandomScenes) {
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = 200;
  const auto property = [](const std::vector<std::array<int8_t, 4>>& cells, uint32_t seed) {
    // A coarse grid makes equal centres, touching spheres and flat clusters common.
    const float scale = std::exp2(static_cast<float>(*rc::gen::inRange(-30, 30)));
    const Vec3 shift = Vec3::all(static_cast<float>(*rc::gen::element(0, 10'000)));
    SceneDescription scene;
    scene.add_material(Lambertian{});
    scene.view = {
        .from = Vec3d{}, .at = Vec3d::all(1), .up = {}, .view_height = {}, .focus_distance = {}};
    for (const auto& [x, y, z, size] : cells) {
      const Vec3 center = Vector3<int8_t>{x, y, z}.as<float>();
      scene.add(Sphere{scale * (center + shift), scale * (static_cast<float>(size) + 0.5F) / 8}, 0);
    }
    constexpr Walk packed{Walk::Nodes::packed, StackPlace::shared};
    RC_ASSERT(hits_equal_brute_force<packed>(
        scene, *rc::gen::inRange(1U, BvhLink::max_leaf_size + 1), seed));
  };
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, parameters);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << result;
}

TEST(Bvh, HardSetsStayShallowAndHitsEqualBruteForce) {
  for (const auto& [name, scene] : hard_sphere_sets()) {
    const Bvh bvh =
        build_bvh(build_items(scene),
                  {.max_leaf_size = 1, .tested_together = 1, .node = 1, .always_loose = 8});
    EXPECT_LE(bvh.nodes.empty() ? 0 : depth_below(bvh, bvh.nodes.front()), max_bvh_depth) << name;
    EXPECT_TRUE(hits_equal_brute_force<Walk{}>(scene, 2, 1)) << name;
    try {
      EXPECT_TRUE(hits_equal_brute_force<Walk{Walk::Nodes::packed}>(scene, 2, 1)) << name;
    } catch (const InputError& refusal) {
      EXPECT_THAT(refusal.what(), testing::HasSubstr("too deep")) << name;
    }
  }
}

TEST(Bvh, PackedNodesAreFewer) {
  const HostScene flat =
      flatten_for_kernel(scattered_spheres(5000), {.walk = {Walk::Nodes::packed}});
  EXPECT_EQ(flat.constants.tracer,
            (Tracers::tag_of<PathTracer<Repertoire::plain, Walk::Nodes::packed>>()));
  EXPECT_GT(flat.packed_nodes.size(), flat.nodes.size() / 3);
  EXPECT_LT(flat.packed_nodes.size(), flat.nodes.size() / 2);
}

TEST(Beam, MeetsEveryBoxThatItsRaysEnterAndFewOthers) {
  Uniform uniform(1);
  int entered = 0;
  int met = 0;
  for (int trial = 0; trial < 20'000; ++trial) {
    const Vec3 heading = trial % 4 == 0 ? Vec3{0, 0, -1} : uniform.direction();
    const Vec3 center = 10 * heading + uniform.point(2);
    const CenteredBox box = CenteredBox::enclosing({center, center + abs(uniform.point(1))});
    Box origins;
    Box directions;
    bool enters = false;
    for (int i = 0; i < 8; ++i) {
      const Ray ray{uniform.point(0.01F), normalize(heading + uniform.point(0.001F))};
      origins.grow({ray.origin, ray.origin});
      directions.grow({ray.direction, ray.direction});
      enters = enters || overlap(box, SlabRay::from(ray), infinity).exists();
    }
    const bool meets = Beam(origins, directions).meets(box);
    ASSERT_TRUE(meets || !enters);
    entered += enters ? 1 : 0;
    met += meets ? 1 : 0;
  }
  EXPECT_GT(entered, 300);
  EXPECT_LT(met, 1.1 * entered);
}

TEST(Bvh, TheOrderDoesNotDependOnThreads) {
  const SceneDescription scene = scattered_spheres(100'000);
  const auto order = [&] {
    return build_bvh(build_items(scene),
                     {.max_leaf_size = 4, .tested_together = 1, .node = 1, .always_loose = 8})
        .order;
  };
  EXPECT_EQ(tbb::task_arena(1).execute(order), order());
}

}  // namespace
}  // namespace raykiln::test
