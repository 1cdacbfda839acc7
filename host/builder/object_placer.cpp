#include "host/builder/object_placer.h"

#include "host/builder/shape_maker.h"
#include "host/json/spelling.h"
#include "host/scene/make_shapes.h"
#include "host/scene/world_origin.h"

namespace raykiln {

ObjectPlacer::ObjectPlacer(const Definitions& definitions, MaterialMaker& materials,
                           ImageLibrary& images, SceneDescription& scene)
    : definitions_(definitions),
      materials_(materials),
      images_(images),
      scene_(scene),
      assembler_(scene) {}

ObjectPlacer::ObjectPlacer(const ObjectPlacer& other, MaterialMaker& materials,
                           ImageLibrary& images, SceneDescription& scene)
    : definitions_(other.definitions_),
      materials_(materials),
      images_(images),
      scene_(scene),
      assembler_(other.assembler_, scene),
      groups_(other.groups_),
      models_(other.models_),
      placements_(other.placements_) {}

Vec3d ObjectPlacer::best_origin() const {
  return models_.empty() ? Vec3d{} : choose_origin(assembler_.anchors(), scene_);
}

void ObjectPlacer::clear_world() {
  static_cast<Geometry&>(scene_) = {};
  scene_.lamps.clear();
  assembler_.forget_uses();
  placements_ = 0;
}

void ObjectPlacer::go_back(Mark mark) {
  assembler_.go_back(mark.assembler);
  placements_ = mark.placements;
  std::erase_if(models_,
                [&](const auto& entry) { return entry.second.first_part >= mark.assembler.parts; });
}

void ObjectPlacer::place(const spec::Object& object, const Parameter& at) {
  place(object, at, {.transform = {{}, Vec3d{} - scene_.origin}});
}

void ObjectPlacer::place(const spec::Object& object, const Parameter& at,
                         const ObjectContext& outer) {
  std::visit(
      [&](const auto& kind) { this->place_kind(kind, at, outer.enter(kind, at, materials_)); },
      object);
}

template <class Shape>
void ObjectPlacer::place_kind(const Shape& shape, const Parameter& at,
                              const ObjectContext& context) {
  ShapeMaker{at, context, materials_, scene_, scene_}.add(shape);
}

void ObjectPlacer::place_kind(const spec::MeshFile& mesh, const Parameter& at,
                              const ObjectContext& context) {
  place_file(mesh.file, Kind::mesh, std::nullopt, at, context);
}

void ObjectPlacer::place_kind(const spec::ParticlesFile& particles, const Parameter& at,
                              const ObjectContext& context) {
  context.refuse_medium("particles");
  std::optional<float> radius;
  if (particles.radius) radius = at["radius"].real(*particles.radius, any_length);
  place_file(particles.file, Kind::particles, radius, at, context);
}

void ObjectPlacer::place_kind(const spec::Instance& instance, const Parameter& at,
                              const ObjectContext& context) {
  const Group& group = group_of(instance, at);
  // A medium or a glow changes what each shape is.
  const bool one_by_one = context.has_medium() || scene_.glows(context.material);
  const size_t count = one_by_one ? group.objects.size : group.others.size();
  placements_ += 1 + static_cast<double>(count);
  if (std::max(placements_, group.placements) > limits::placements) {
    at.fail(fmt::format("this unfolds to more than the limit of {} placed objects",
                        limits::placements));
  }
  if (group.part && !one_by_one)
    located(at, [&] { assembler_.use(*group.part, {context.transform, context.material}); });
  for (size_t i = 0; i < count; ++i) {
    const size_t member = one_by_one ? i : group.others[i];
    place(group.objects.item(member), Parameter("groups")[instance.group][member], context);
  }
}

void ObjectPlacer::place_file(const std::filesystem::path& file, Kind kind,
                              std::optional<float> radius, const Parameter& at,
                              const ObjectContext& context) {
  const std::filesystem::path path = definitions_.locate(file);
  const bool wants_materials = context.material.is_none() && !context.has_medium();
  const std::tuple key{path.lexically_normal(), kind, wants_materials, radius};
  if (!models_.contains(key)) {
    const ModelRequest request{path, kind, scene_, images_, wants_materials, radius};
    Loaded loaded{located(at["file"], [&] { return read_model(request); }),
                  assembler_.part_count()};
    for (Geometry& part : loaded.model.parts) assembler_.add_part(std::move(part));
    models_.emplace(key, std::move(loaded));
  }
  const auto& [model, first_part] = models_.at(key);
  const Affine to_world = Affine{{}, model.origin}.then(context.transform);
  for (const Lamp& lamp : model.lamps) scene_.lamps.push_back(transformed(lamp, to_world));
  placements_ += static_cast<double>(model.placements.size() - 1);
  for (const Model::Placed& placed : model.placements) {
    const size_t part = first_part + placed.part;
    if (assembler_.bounds_of(part).empty()) continue;
    const Assembler::Use use{placed.transform.then(to_world), context.material};
    if (context.has_surface()) located(at, [&] { assembler_.use(part, use); });
    if (context.has_medium()) {
      const Affine inside = assembler_.shrunk(part, use.transform);
      context.fill(located(context.medium_at, [&] { return assembler_.as_boundary(part, inside); }),
                   materials_, scene_);
    }
  }
}

ObjectPlacer::Group& ObjectPlacer::group_of(const spec::Instance& instance, const Parameter& at) {
  const auto found = groups_.find(instance.group);
  if (found == groups_.end()) at["group"].fail(not_among(groups_, "group", instance.group));
  return found->second;
}

void ObjectPlacer::define_groups(const ByName<ObjectList>& groups) {
  for (const auto& [name, objects] : groups) require_new(groups_, Parameter("groups"), name);
  try {
    for (const auto& [name, objects] : groups) groups_[name].objects = objects;
    for (const auto& [name, objects] : groups) survey(name, 1);
  } catch (...) {
    for (const auto& [name, objects] : groups) groups_.erase(name);
    throw;
  }
}

/// Checks a group, and sorts its objects.
void ObjectPlacer::survey(const std::string& name, uint32_t depth) {
  Group& group = groups_.at(name);
  if (group.placements > 0) return;
  group.being_surveyed = true;
  const Parameter table("groups");
  const Parameter members = table[name];
  double placements = 1;
  Geometry plain;
  for (size_t i = 0; i < group.objects.size; ++i) {
    const spec::Object object = group.objects.item(i);
    if (!add_if_plain(object, members[i], plain)) group.others.push_back(i);
    if (const auto* instance = std::get_if<spec::Instance>(&object))
      placements += survey_inner(group, *instance, members[i], depth);
  }
  if (plain.size() > 0) group.part = assembler_.add_part(std::move(plain));
  group.placements = placements + static_cast<double>(group.others.size());
  group.being_surveyed = false;
}

double ObjectPlacer::survey_inner(Group& outer, const spec::Instance& instance, const Parameter& at,
                                  uint32_t depth) {
  const Group& inner = group_of(instance, at);
  if (inner.being_surveyed)
    at["group"].fail("this name closes a cycle: the group would contain itself");
  if (depth < limits::nesting) survey(instance.group, depth + 1);
  outer.nesting = std::max(outer.nesting, inner.nesting + 1);
  if (depth == limits::nesting || outer.nesting > limits::nesting)
    at["group"].fail(fmt::format("groups nest deeper than the limit of {}", limits::nesting));
  return inner.placements - 1;
}

bool ObjectPlacer::add_if_plain(const spec::Object& object, const Parameter& at, Geometry& plain) {
  Geometry own;
  const auto add_if_shape = [&](const auto& kind) {
    const ObjectContext context = ObjectContext().enter(kind, at, materials_);
    const ShapeMaker shapes{at, context, materials_, scene_, own};
    if constexpr (requires { shapes.add(kind); }) shapes.add(kind);
    return context.has_medium();
  };
  const bool has_medium = std::visit(add_if_shape, object);
  bool is_plain = !has_medium && own.size() > 0 && own.shapes.of<Plane>().empty();
  own.for_each([&](const auto& /*shape*/, MaterialId material) {
    is_plain = is_plain && !scene_.glows(material);
  });
  if (is_plain)
    own.for_each([&](const auto& shape, MaterialId material) { plain.add(shape, material); });
  return is_plain;
}

}  // namespace raykiln
