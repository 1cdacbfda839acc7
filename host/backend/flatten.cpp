#include "host/backend/flatten.h"

#include <tbb/parallel_for.h>

#include "host/backend/kernel_trees.h"
#include "host/input/error.h"
#include "host/light/gather_lights.h"
#include "host/light/survey_glass.h"
#include "host/scene/coincidence.h"
#include "host/scene/place_camera.h"
#include "host/system/huge_pages.h"
#include "physics/transport/kernel.h"

namespace raykiln {
namespace {

BvhCosts costs_for_leaves_of(uint32_t max_leaf_size) {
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
Bvh absorb(Geometry geometry, const BvhCosts& costs, HostScene& flat) {
  Bvh bvh = build_tree(geometry, costs);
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

/// Takes the particles that may move out of the world.
std::vector<Geometry> take_movable(SceneDescription& scene) {
  std::vector<Geometry> taken(scene.particle_objects.size());
  for (size_t i = taken.size(); i-- > 0;) {
    const ParticleObject& object = scene.particle_objects[i];
    if (!object.is_movable) continue;
    const auto take = [&](auto& from, auto& to) {
      const auto first = from.begin() + static_cast<ptrdiff_t>(object.first_sphere);
      to.assign(first, first + static_cast<ptrdiff_t>(object.spheres));
      from.erase(first, first + std::ssize(to));
    };
    take(scene.shapes.of<Sphere>(), taken[i].shapes.of<Sphere>());
    take(scene.shape_materials.of<Sphere>(), taken[i].shape_materials.of<Sphere>());
  }
  return taken;
}

template <class Features>
bool is_within(const HostScene& flat) {
  bool has_shapes = true;
  Shapes::for_each([&]<class Shape>() {
    has_shapes =
        has_shapes && (Features::Shapes::template has<Shape> || flat.shapes.of<Shape>().empty());
  });
  const auto all_among = []<class Among>(const auto& values, Among /*kinds*/) {
    return std::ranges::all_of(values, [](const auto& value) {
      return value.visit(
          []<class Kind>(const Kind& /*kind*/) { return Among::template has<Kind>; });
    });
  };
  const bool needs_textures = flat.constants.has_details || flat.constants.environment.exists();
  return passes_glass<Features> == flat.constants.passes_glass && has_shapes &&
         all_among(flat.materials, typename Features::Materials()) &&
         all_among(flat.lights, typename Features::Lights()) &&
         all_among(flat.textures, typename Features::Textures()) &&
         (has_textures<Features> || !needs_textures);
}

uint32_t smallest_tracer(const HostScene& flat, Integrator integrator) {
  if (integrator == Integrator::whitted) return Tracers::tag_of<WhittedTracer>();
  return FeatureSets::visit_first(
      [&]<class Features>() { return is_within<Features>(flat); },
      []<class Features>() { return Tracers::tag_of<PathTracer<Features>>(); });
}

void move_looks_and_lights(SceneDescription& scene, BuiltScene& flat) {
  flat.materials = std::move(scene.materials);
  flat.textures = std::move(scene.textures);
  flat.image_words = std::move(scene.image_words);
  flat.details = std::move(scene.details);
  flat.lamps = std::move(scene.lamps);
  SceneConstants& constants = flat.constants;
  flat.has_headlamp = scene.integrator == Integrator::whitted && flat.lamps.empty();
  flat.aim_headlamp(constants.camera);
  constants.lamp_count = static_cast<uint32_t>(flat.lamps.size());
  for (const Lamp& lamp : flat.lamps) constants.ambient_light += lamp.ambient;
  constants.has_details = !flat.textures.empty() || !flat.details.empty();
  constants.has_one_sided_faces = std::ranges::any_of(flat.details, &TriangleDetail::is_one_sided);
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

Bvh build_tree(const Geometry& geometry, BvhCosts costs) {
  Shapes::for_each([&]<class Shape>() {
    costs.never_loose_kinds |= uint32_t{!MayBeLoose<Shape>} << Shapes::tag_of<Shape>();
    costs.solitary_kinds |= uint32_t{HoldsPrototype<Shape>} << Shapes::tag_of<Shape>();
  });
  return build_bvh(build_items(geometry), costs);
}

BvhCosts kernel_costs(const SceneDescription& scene, const Tuning& tuning) {
  BvhCosts costs = costs_for_leaves_of(tuning.leaf_size);
  // With small leaves, the nodes of a huge scene would outweigh its shapes.
  constexpr size_t huge = 1 << 23;
  if (scene.size() > huge) costs.max_leaf_size = costs.tested_together = BvhLink::max_leaf_size;
  return costs;
}

Flattened flatten(SceneDescription scene, const BvhCosts& costs) {
  Flattened result{};
  BuiltScene& flat = result.scene;
  SceneConstants& constants = flat.constants;
  static_cast<RenderConstants&>(constants) = render_constants(scene);
  constants.background = scene.background;
  constants.environment = scene.environment;
  constants.root = BvhLink::none();
  const GlassSurvey glass = survey_glass(scene);
  constants.has_bodies = glass.has_bodies;
  set_glass_back(scene);
  lift_sheets(scene, constants.camera.position);
  number_kinds(scene, flat);
  move_looks_and_lights(scene, flat);

  std::vector<Geometry> movable = take_movable(scene);
  result.world = absorb(std::move(static_cast<Geometry&>(scene)), costs, flat);
  for (const uint32_t primitive : result.world.order) {
    flat.visit_shape(primitive, [&]<class Shape>(const Shape& /*shape*/) {
      ++constants.loose_counts[Shapes::tag_of<Shape>()];
    });
  }
  // Before the rest join the arrays, as only the world's fixed primitives can be aimed at.
  if (scene.integrator == Integrator::path && scene.samples_lights) gather_lights(flat);
  constants.passes_glass = scene.integrator == Integrator::path && glass.needs_passing(flat.lights);

  for (uint32_t id = 0; id < movable.size(); ++id) {
    if (scene.particle_objects[id].is_movable)
      flat.movable.emplace_back(id, std::exchange(movable[id], {}),
                                scene.particle_objects[id].hidden, costs, flat);
  }
  for (Prototype& prototype : scene.prototypes) {
    const bool is_boundary = prototype.is_boundary;
    BvhCosts inner = is_boundary ? costs_for_leaves_of(4) : costs;
    inner.allows_loose = false;
    Bvh bvh = absorb(std::move(prototype), inner, flat);
    flat.prototype_roots.push_back(is_boundary ? append_tree(bvh, flat.nodes) : BvhLink::none());
    result.prototypes.push_back(is_boundary ? Bvh{} : std::move(bvh));
  }
  constants.tracer = smallest_tracer(flat, scene.integrator);
  return result;
}

BuiltScene flatten_for_kernel(SceneDescription scene, const Tuning& tuning) {
  const BvhCosts costs = kernel_costs(scene, tuning);
  auto [flat, world, prototypes] = flatten(std::move(scene), costs);
  size_t inner_nodes = flat.nodes.size() + world.nodes.size() / 2;
  for (const Bvh& prototype : prototypes) inner_nodes += prototype.nodes.size() / 2;
  reserve_in_huge_pages(flat.nodes, inner_nodes);
  if (!world.nodes.empty())
    flat.constants.root_box = CenteredBox::enclosing(world.nodes.front().box);
  flat.constants.root =
      append_tree(world, flat.nodes, flat.movable.empty() ? 0 : depth_below_forest);
  for (size_t i = 0; i < prototypes.size(); ++i) {
    if (!prototypes[i].nodes.empty())
      flat.prototype_roots[i] = append_tree(prototypes[i], flat.nodes);
  }
  flat.kernel_forest.emplace(world, flat.constants.root);
  flat.replant_for_kernel();
  flat.first_stale = flat.movable.size();
  return std::move(flat);
}

}  // namespace raykiln
