#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <tbb/task_arena.h>

#include "host/backend/flatten.h"
#include "host/backend/kernel_trees.h"
#include "host/cpu/beam.h"
#include "physics/scene/bvh_traversal.h"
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
bool hits_equal_brute_force(const SceneDescription& scene, uint32_t leaf_size, uint32_t seed) {
  const HostScene flat = flatten_for_kernel(scene, {.leaf_size = leaf_size});
  const SceneView view = view_of(flat);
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
    if (RayCaster(view).closest_hit({ray, {}, 0}).distance != nearest) return false;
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
    RC_ASSERT(
        hits_equal_brute_force(scene, *rc::gen::inRange(1U, BvhLink::max_leaf_size + 1), seed));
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
    EXPECT_TRUE(hits_equal_brute_force(scene, 2, 1)) << name;
  }
}

/// The most links that a ray can leave waiting below this one.
size_t most_waiting(const HostScene& scene, BvhLink link) {
  if (!link.is_node()) return 0;
  size_t deepest = 0;
  size_t children = 0;
  for (const BvhLink child : scene.nodes[link.node()].links) {
    children += child.is_none() ? 0 : 1;
    deepest = std::max(deepest, most_waiting(scene, child));
  }
  return deepest + children - 1;
}

TEST(Bvh, TheDeepestTreeFitsTheStack) {
  // Each level has three leaves on the left, whose large boxes are worth opening, and the rest on
  // the right.
  const Box large{{}, Vec3::all(1)};
  const Bvh::Node leaf{large, 0, 1};
  Bvh bvh;
  bvh.nodes.push_back({large, 1, 0});
  for (uint32_t depth = 1; depth < max_bvh_depth - 1; ++depth) {
    const auto first = static_cast<uint32_t>(bvh.nodes.size());
    bvh.nodes.grow_by(
        {{large, first + 2, 0}, {{{}, {}}, first + 6, 0}, {large, first + 4, 0}, leaf, leaf, leaf});
  }
  bvh.nodes.grow_by(2, leaf);
  HostScene scene{};
  const size_t waiting = most_waiting(scene, append_tree(bvh, scene.nodes));
  EXPECT_GT(waiting, max_bvh_depth);
  EXPECT_LT(waiting, LinkStack::capacity);
}

/// Returns how many of the pixels need no traversal.
size_t check_entry_points(const SceneView& view) {
  size_t narrowed = 0;
  for (uint32_t index = 0; index < 40 * 30; index += 7) {
    const Pixel pixel{index % 40, index / 40};
    const EntryPoints entries = find_entry_points(view, pixel);
    narrowed += entries.leaves != EntryPoints::needs_traversal ? 1 : 0;
    for (uint32_t sample = 0; sample < 16; ++sample) {
      const RayQuery query{view.constants.camera.ray(pixel, {index, sample}), {}, 0};
      Hit nearest = closest_loose_hit(view, query);
      for (const BvhLink link : entries.links) {
        traverse(view.nodes, link, query, nearest.distance, [&](uint32_t primitive) {
          nearest.consider(intersect(view.shape<Sphere>(primitive), query), primitive);
        });
      }
      EXPECT_EQ(nearest.primitive, RayCaster(view).closest_hit(query).primitive);
    }
  }
  return narrowed;
}

TEST(Bvh, EntryPointsHoldAllThatAPixelSees) {
  SceneDescription scene = scattered_spheres(20'000);
  scene.image.size = {40, 30};
  const Box extent = scene.extent();
  size_t narrowed = 0;
  for (const double vfov : {0.2, 30.0, 170.0}) {
    for (const double aperture : {0.0, 0.02 * extent.size().x}) {
      for (const Projection projection : {Projection::perspective, Projection::orthographic}) {
        scene.view = {.from = (extent.center() + 0.2F * extent.size()).as<double>(),
                      .at = extent.center().as<double>(),
                      .up = {},
                      .projection = projection,
                      .vfov = vfov,
                      .view_height = {},
                      .aperture = aperture,
                      .focus_distance = {}};
        SCOPED_TRACE(testing::Message() << vfov << " degrees, aperture " << aperture);
        narrowed += check_entry_points(view_of(flatten_for_kernel(scene)));
      }
    }
  }
  EXPECT_GT(narrowed, 50);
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
      enters = enters || test_slabs(box, SlabRay::from(ray), infinity).is_entered;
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
