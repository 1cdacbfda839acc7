#include "host/backend/flatten.h"

#include <tbb/parallel_for.h>

#include "host/backend/kernel_trees.h"
#include "host/error.h"
#include "host/huge_pages.h"
#include "host/light/gather_lights.h"
#include "host/scene/place_camera.h"
#include "raykiln/transport/kernel.h"

namespace raykiln {
namespace {

constexpr uint32_t solitary_kinds =
    1U << Shapes::tag_of<Instance>() | 1U << Shapes::tag_of<Fog<Instance>>();

BvhCosts kernel_costs(uint32_t max_leaf_size) {
  return {.max_leaf_size = max_leaf_size, .tested_together = 1, .node = 1, .always_loose = 8};
}

void number_kinds(const SceneDescription& scene, HostScene& flat) {
  size_t total = 0;
  Shapes::for_each([&]<class Shape>() {
    flat.constants.first_primitive[Shapes::tag_of<Shape>()] = static_cast<uint32_t>(total);
    size_t count = scene.shapes.of<Shape>().size();
    for (const Prototype& prototype : scene.prototypes)
      count += prototype.shapes.of<Shape>().size();
    total += count;
    if (total > BvhLink::max_primitives)
      throw InputError("the scene has more than the limit of {} primitives",
                       BvhLink::max_primitives);
    reserve_in_huge_pages(flat.shapes.of<Shape>(), count);
  });
  flat.constants.first_primitive.back() = static_cast<uint32_t>(total);
  reserve_in_huge_pages(flat.primitive_materials, total);
}

/// Builds a geometry's tree, and moves its shapes to the flat arrays in the tree's order.
Bvh absorb(Geometry geometry, BvhCosts costs, HostScene& flat) {
  costs.solitary_kinds = solitary_kinds;
  Bvh bvh = build_bvh(build_items(geometry), costs);
  flat.primitive_materials.resize(flat.constants.first_primitive.back());
  // Each kind's indices in the tree's order, while the order itself takes the new numbers.
  std::array<std::vector<uint32_t>, Shapes::size> sources;
  std::array<uint32_t, Shapes::size> firsts{};
  Shapes::for_each([&]<class Shape>() {
    constexpr uint32_t tag = Shapes::tag_of<Shape>();
    sources[tag].reserve(geometry.shapes.of<Shape>().size());
    firsts[tag] =
        flat.constants.first_primitive[tag] + static_cast<uint32_t>(flat.shapes.of<Shape>().size());
  });
  for (uint32_t& entry : bvh.order) {
    const ShapeId id{entry};
    entry = firsts[id.tag()] + static_cast<uint32_t>(sources[id.tag()].size());
    sources[id.tag()].push_back(id.index());
  }
  Shapes::for_each([&]<class Shape>() {
    constexpr uint32_t tag = Shapes::tag_of<Shape>();
    std::vector<Shape>& shapes = flat.shapes.of<Shape>();
    const size_t start = shapes.size();
    shapes.resize(start + sources[tag].size());
    tbb::parallel_for(size_t{0}, sources[tag].size(), [&](size_t i) {
      shapes[start + i] = geometry.shapes.of<Shape>()[sources[tag][i]];
      flat.primitive_materials[firsts[tag] + i] =
          geometry.shape_materials.of<Shape>()[sources[tag][i]];
    });
  });
  for (Bvh::Node& node : bvh.nodes) {
    if (node.is_leaf()) node.first = bvh.order[node.first];
  }
  bvh.order.resize(bvh.loose);
  bvh.order.shrink_to_fit();
  return bvh;
}

uint32_t smallest_tracer(const HostScene& flat, Integrator integrator) {
  if (integrator == Integrator::whitted) return Tracers::tag_of<WhittedTracer>();
  const SceneConstants& scene = flat.constants;
  const bool plain = scene.first_primitive[PlainShapes::size] == scene.first_primitive.back() &&
                     !scene.has_details && !scene.environment.exists() &&
                     std::ranges::all_of(flat.materials, [](const Material& material) {
                       return material.tag() < BookMaterial::Kinds::size;
                     });
  if (!plain) return Tracers::tag_of<PathTracer<Repertoire::everything>>();
  const bool only_spheres =
      flat.shapes.of<Sphere>().size() == scene.first_primitive.back() && flat.lights.empty();
  return only_spheres ? Tracers::tag_of<PathTracer<Repertoire::spheres>>()
                      : Tracers::tag_of<PathTracer<Repertoire::plain>>();
}

/// The tag of the first tracer that walks in this way and can render the scene.
std::optional<uint32_t> tracer_for(Walk walk, uint32_t usual_tracer) {
  std::optional<Repertoire> needed;
  std::optional<uint32_t> found;
  Tracers::for_each([&]<class Tracer>() {
    if constexpr (requires { Tracer::walk; }) {
      if (Tracers::tag_of<Tracer>() == usual_tracer) needed = Tracer::repertoire;
      if (!found && needed && Tracer::repertoire >= *needed && Tracer::walk == walk)
        found = Tracers::tag_of<Tracer>();
    }
  });
  return found;
}

/// Refuses a walk that cannot be had, so that no timing is put down to the wrong one.
void adopt_walk(const Tuning& tuning, const Bvh& world, uint32_t stack_size, HostScene& flat) {
  if (tuning.walk == Walk{}) return;
  const std::optional<uint32_t> tracer = tracer_for(tuning.walk, flat.constants.tracer);
  if (!tracer)
    throw InputError(
        "--nodes, --stack: leave them out, as only plain path-traced scenes have a choice");
  // Both trees come first in their arrays, so one root serves both.
  if (tuning.walk.nodes == Walk::Nodes::packed)
    stack_size = append_tree(world, flat.packed_nodes).stack_size;
  const uint32_t shared_bytes =
      tuning.walk.stack == StackPlace::shared ? stack_size * uint32_t{sizeof(BvhLink)} : 0;
  constexpr uint32_t most_per_block = 48 << 10;  // Without asking the driver for more.
  if (stack_size > LinkStack::capacity || shared_bytes * tuning.block_size > most_per_block)
    throw InputError("--nodes, --stack: this scene's BVH is too deep for such a stack");
  flat.constants.tracer = *tracer;
  flat.constants.shared_bytes_per_thread = shared_bytes;
}

void move_looks_and_lights(SceneDescription& scene, HostScene& flat) {
  flat.materials = std::move(scene.materials);
  flat.textures = std::move(scene.textures);
  flat.image_words = std::move(scene.image_words);
  flat.details = std::move(scene.details);
  flat.lamps = std::move(scene.lamps);
  SceneConstants& constants = flat.constants;
  if (scene.integrator == Integrator::whitted && flat.lamps.empty()) {
    flat.lamps.push_back(
        {DirectionalLight{Rgb::all(1), constants.camera.frame.z}, {}, Rgb::all(1)});
  }
  constants.lamp_count = static_cast<uint32_t>(flat.lamps.size());
  for (const Lamp& lamp : flat.lamps) constants.ambient_light += lamp.ambient;
  constants.has_details = !flat.textures.empty() || !flat.details.empty();
  constants.environment_leaf = Hit::none;
}

}  // namespace

std::vector<BuildItem> build_items(const Geometry& geometry) {
  std::vector<BuildItem> items;
  reserve_in_huge_pages(items, geometry.size());
  items.resize(geometry.size());
  size_t first = 0;
  Shapes::for_each([&]<class Shape>() {
    const std::vector<Shape>& shapes = geometry.shapes.of<Shape>();
    tbb::parallel_for(size_t{0}, shapes.size(), [&](size_t i) {
      items[first + i] = {bounds(shapes[i]), ShapeId::of<Shape>(i).bits};
    });
    first += shapes.size();
  });
  return items;
}

Flattened flatten(SceneDescription scene, const BvhCosts& costs) {
  Flattened result{};
  HostScene& flat = result.scene;
  SceneConstants& constants = flat.constants;
  constants.camera = place_camera(scene);
  constants.background = scene.background;
  constants.environment = scene.environment;
  constants.hides_background = scene.hides_background;
  constants.seed = scene.image.seed;
  constants.image_width = scene.image.size.width;
  constants.max_depth = scene.image.max_depth;
  constants.root = BvhLink::none();
  number_kinds(scene, flat);
  move_looks_and_lights(scene, flat);

  result.world = absorb(std::move(static_cast<Geometry&>(scene)), costs, flat);
  flat.loose = result.world.order;
  constants.loose_count = result.world.loose;
  // Before the prototypes join the arrays, as only the world's primitives can be aimed at.
  if (scene.integrator == Integrator::path && scene.samples_lights) gather_lights(flat);

  for (Prototype& prototype : scene.prototypes) {
    const bool is_boundary = prototype.is_boundary;
    BvhCosts inner = is_boundary ? kernel_costs(4) : costs;
    inner.allows_loose = false;
    Bvh bvh = absorb(std::move(prototype), inner, flat);
    flat.prototype_roots.push_back(is_boundary ? append_tree(bvh, flat.nodes).root
                                               : BvhLink::none());
    result.prototypes.push_back(is_boundary ? Bvh{} : std::move(bvh));
  }
  constants.tracer = smallest_tracer(flat, scene.integrator);
  return result;
}

HostScene flatten_for_kernel(SceneDescription scene, const Tuning& tuning) {
  BvhCosts costs = kernel_costs(tuning.leaf_size);
  // With small leaves, the nodes of a huge scene would outweigh its shapes.
  constexpr size_t huge = 1 << 23;
  if (scene.size() > huge) costs.max_leaf_size = costs.tested_together = BvhLink::max_leaf_size;
  auto [flat, world, prototypes] = flatten(std::move(scene), costs);
  size_t inner_nodes = flat.nodes.size() + world.nodes.size() / 2;
  for (const Bvh& prototype : prototypes) inner_nodes += prototype.nodes.size() / 2;
  reserve_in_huge_pages(flat.nodes, inner_nodes);
  const KernelTree tree = append_tree(world, flat.nodes);
  flat.constants.root = tree.root;
  adopt_walk(tuning, world, tree.stack_size, flat);
  for (size_t i = 0; i < prototypes.size(); ++i) {
    if (!prototypes[i].nodes.empty())
      flat.prototype_roots[i] = append_tree(prototypes[i], flat.nodes).root;
  }
  return std::move(flat);
}

}  // namespace raykiln
