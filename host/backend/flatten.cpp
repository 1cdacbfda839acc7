#include "host/backend/flatten.h"

#include "host/light/gather_lights.h"
#include "host/scene/place_camera.h"
#include "raykiln/transport/kernel.h"

namespace raykiln {
namespace {

/// Appends a subtree depth first, which keeps a node near its left child.
BvhLink append_nodes(const Bvh& bvh, const Bvh::Node& node, std::vector<BvhNode>& nodes) {
  if (node.is_leaf()) return BvhLink::to_leaf(node.first, node.count);
  const auto index = static_cast<uint32_t>(nodes.size());
  nodes.emplace_back();
  const Bvh::Node& left = bvh.nodes[node.first];
  const Bvh::Node& right = bvh.nodes[node.first + 1];
  const BvhNode filled{CenteredBox::enclosing(left.box), CenteredBox::enclosing(right.box),
                       append_nodes(bvh, left, nodes), append_nodes(bvh, right, nodes)};
  nodes[index] = filled;
  return BvhLink::to_node(index);
}

void copy_primitives(const Scene& scene, const Bvh& bvh, HostScene& flat) {
  for (const uint32_t primitive : bvh.order) {
    scene.primitive_shapes[primitive].visit(scene.shapes, [&]<class Shape>(const Shape& shape) {
      flat.primitive_shapes.push_back(ShapeId::of<Shape>(flat.shapes.of<Shape>().size()));
      flat.shapes.of<Shape>().push_back(shape);
    });
    flat.primitive_materials.push_back(scene.primitive_materials[primitive]);
  }
}

uint32_t smallest_tracer(const HostScene& flat, Integrator integrator) {
  if (integrator == Integrator::whitted) return Tracers::tag_of<WhittedTracer>();
  const bool plain = flat.shapes.of<Sphere>().size() == flat.primitive_shapes.size() &&
                     flat.textures.empty() && flat.lights.empty();
  return plain ? Tracers::tag_of<PathTracer<Repertoire::spheres>>()
               : Tracers::tag_of<PathTracer<Repertoire::everything>>();
}

}  // namespace

Bvh build_bvh(const Scene& scene, const BvhCosts& costs) {
  std::vector<BuildItem> items(scene.primitive_shapes.size());
  for (uint32_t i = 0; i < items.size(); ++i)
    items[i] = {scene.bounds_of(i), i, scene.primitive_shapes[i].tag()};
  return build_bvh(std::move(items), costs);
}

HostScene flatten(const Scene& scene, const Bvh& bvh) {
  HostScene flat{};
  copy_primitives(scene, bvh, flat);
  flat.materials = scene.materials;
  flat.textures = scene.textures;
  flat.image_words = scene.image_words;
  flat.lamps = scene.lamps;
  const Camera camera = place_camera(scene);
  if (scene.integrator == Integrator::whitted && flat.lamps.empty()) {
    flat.lamps.push_back({DirectionalLight{Rgb::all(1), camera.frame.z}, {}, Rgb::all(1)});
  }
  if (scene.integrator == Integrator::path && scene.samples_lights) gather_lights(flat);

  flat.constants = {.camera = camera,
                    .background = scene.background,
                    .seed = scene.image.seed,
                    .image_width = scene.image.size.width,
                    .max_depth = scene.image.max_depth,
                    .loose_primitives = bvh.loose,
                    .root = BvhLink::none(),
                    .light_count = static_cast<uint32_t>(flat.lights.size()),
                    .lamp_count = static_cast<uint32_t>(flat.lamps.size()),
                    .has_textures = !flat.textures.empty(),
                    .tracer = smallest_tracer(flat, scene.integrator)};
  return flat;
}

HostScene flatten_for_kernel(const Scene& scene, uint32_t max_leaf_size) {
  const Bvh bvh = build_bvh(
      scene, {.max_leaf_size = max_leaf_size, .tested_together = 1, .node = 1, .always_loose = 8});
  HostScene flat = flatten(scene, bvh);
  if (!bvh.nodes.empty()) flat.constants.root = append_nodes(bvh, bvh.nodes.front(), flat.nodes);
  return flat;
}

}  // namespace raykiln
