#include "host/load/read_objects.h"

#include "host/input/error.h"
#include "host/load/read_lamps.h"
#include "host/load/read_shapes.h"
#include "host/model/model.h"
#include "host/scene/assembler.h"
#include "host/scene/make_shapes.h"
#include "host/scene/world_origin.h"

namespace raykiln {
namespace {

enum class Type : uint8_t { shape, mesh, particles, instance };

Type type_of(const Field& object) {
  static const auto types = [] {
    std::vector<std::pair<std::string_view, Type>> all;
    for (const std::string_view name : shape_names()) all.emplace_back(name, Type::shape);
    all.insert(
        all.end(),
        {{"mesh", Type::mesh}, {"particles", Type::particles}, {"instance", Type::instance}});
    return all;
  }();
  return object["type"].choice<Type>(types);
}

/// Groups within groups are unfolded here, so that rays meet only two levels: the world, and parts.
class ObjectReader {
 public:
  ObjectReader(const Field& root, std::filesystem::path folder, MaterialReader& materials,
               ImageLibrary& images, SceneDescription& scene)
      : folder_(std::move(folder)),
        materials_(materials),
        images_(images),
        scene_(scene),
        assembler_(scene) {
    if (const auto table = root.find("groups")) {
      for (const auto& [name, list] : table->members()) groups_[name].objects = list.items();
      for (auto& [name, group] : groups_) survey(group, 1);
    }
    read_world(root);
    // Only the files can tell that the scene is far out. They are not loaded again.
    if (!models_.empty()) scene.origin = choose_origin(assembler_.anchors(), scene);
    if (scene.origin != Vec3d{}) read_world(root);
    assembler_.finish();
  }

 private:
  struct Group {
    std::vector<Field> objects;
    std::optional<size_t> part;  ///< Its plain shapes, stored once.
    std::vector<Field>
        others;  ///< What each use reads anew: lights, media, planes, files and instances.
    double placements = 0;  ///< That one use makes; zero until surveyed.
    uint32_t nesting = 1;
    bool being_surveyed = false;
  };

  /// A file's model, whose parts are numbered from `first_part`.
  struct Loaded {
    Model model;
    size_t first_part;
  };

  /// Replaces the world's shapes and lamps.
  void read_world(const Field& root) {
    static_cast<Geometry&>(scene_) = {};
    scene_.lamps.clear();
    assembler_.forget_uses();
    placements_ = 0;
    if (const auto lights = root.find("lights")) {
      for (const Field& light : lights->items())
        scene_.lamps.push_back(read_lamp(light, scene_.origin));
    }
    if (const auto objects = root.find("objects")) {
      const ObjectContext world{.transform = {{}, Vec3d{} - scene_.origin}};
      for (const Field& object : objects->items()) read(object, world);
    }
  }

  void read(const Field& object, const ObjectContext& outer) {
    const Type type = type_of(object);
    if (type == Type::instance) {
      read_instance(object, outer);
    } else if (type == Type::mesh || type == Type::particles) {
      read_file_object(object, outer, type);
    } else {
      read_shape(object, outer, materials_, scene_, scene_);
    }
  }

  Group& group_of(const Field& instance) {
    const auto found = groups_.find(instance["group"].text());
    if (found == groups_.end()) instance["group"].unknown_name("group", groups_);
    return found->second;
  }

  /// Checks a group, used or not, and sorts its objects.
  void survey(Group& group, uint32_t depth) {
    if (group.placements > 0) return;
    group.being_surveyed = true;
    double placements = 1;
    Geometry plain;
    for (const Field& object : group.objects) {
      const Type type = type_of(object);
      if (type == Type::instance) placements += survey_inner(group, object, depth);
      if (type == Type::mesh || type == Type::particles)
        static_cast<void>(enter_file_object(object, {}, type));
      if (type != Type::shape || !add_if_plain(object, plain)) group.others.push_back(object);
    }
    if (plain.size() > 0) group.part = assembler_.add_part(std::move(plain));
    group.placements = placements + static_cast<double>(group.others.size());
    group.being_surveyed = false;
  }

  double survey_inner(Group& outer, const Field& instance, uint32_t depth) {
    static_cast<void>(ObjectContext().enter(instance, {"group"}, materials_));
    Group& inner = group_of(instance);
    if (inner.being_surveyed)
      instance["group"].fail("this name closes a cycle: the group would contain itself");
    if (depth < limits::nesting) survey(inner, depth + 1);
    outer.nesting = std::max(outer.nesting, inner.nesting + 1);
    if (depth == limits::nesting || outer.nesting > limits::nesting) {
      instance["group"].fail(
          fmt::format("groups nest deeper than the limit of {}", limits::nesting));
    }
    return inner.placements - 1;
  }

  bool add_if_plain(const Field& object, Geometry& plain) {
    Geometry own;
    read_shape(object, {}, materials_, scene_, own);
    bool is_plain = own.shapes.of<Plane>().empty() && !object.find("medium");
    own.for_each([&](const auto& /*shape*/, MaterialId material) {
      is_plain = is_plain && !scene_.glows(material);
    });
    if (is_plain)
      own.for_each([&](const auto& shape, MaterialId material) { plain.add(shape, material); });
    return is_plain;
  }

  void read_instance(const Field& object, const ObjectContext& outer) {
    const ObjectContext context = outer.enter(object, {"group"}, materials_);
    const Group& group = group_of(object);
    // A medium or a glow changes what each shape is.
    const bool one_by_one = context.medium || scene_.glows(context.material);
    placements_ += 1 + static_cast<double>((one_by_one ? group.objects : group.others).size());
    if (std::max(placements_, group.placements) > limits::placements) {
      object.fail(fmt::format("this unfolds to more than the limit of {} placed objects",
                              limits::placements));
    }
    if (group.part && !one_by_one)
      located(object, [&] { assembler_.use(*group.part, {context.transform, context.material}); });
    for (const Field& member : one_by_one ? group.objects : group.others) read(member, context);
  }

  ObjectContext enter_file_object(const Field& object, const ObjectContext& outer, Type type) {
    static_cast<void>(object["file"].file_name());
    if (type == Type::mesh) return outer.enter(object, {"file"}, materials_);
    const ObjectContext context = outer.enter(object, {"file", "radius"}, materials_);
    context.refuse_medium(object);
    return context;
  }

  const Loaded& load(const Field& object, Type type, bool wants_materials) {
    const auto radius_field = object.find("radius");
    const auto radius = radius_field ? std::optional(radius_field->real(any_length)) : std::nullopt;
    const std::tuple key{(folder_ / object["file"].file_name()).lexically_normal(), type,
                         wants_materials, radius};
    if (!models_.contains(key)) {
      const auto kind =
          type == Type::mesh ? ModelRequest::Kind::mesh : ModelRequest::Kind::particles;
      Loaded loaded{located(object["file"],
                            [&] {
                              return read_model({folder_ / object["file"].file_name(), kind, scene_,
                                                 images_, wants_materials, radius});
                            }),
                    assembler_.part_count()};
      for (Geometry& part : loaded.model.parts) assembler_.add_part(std::move(part));
      models_.emplace(key, std::move(loaded));
    }
    return models_.at(key);
  }

  void read_file_object(const Field& object, const ObjectContext& outer, Type type) {
    const ObjectContext context = enter_file_object(object, outer, type);
    const auto& [model, first_part] =
        load(object, type, context.material.is_none() && !context.medium);
    const Affine to_world = Affine{{}, model.origin}.then(context.transform);
    for (const Lamp& lamp : model.lamps) scene_.lamps.push_back(transformed(lamp, to_world));
    placements_ += static_cast<double>(model.placements.size() - 1);
    for (const Model::Placed& placed : model.placements) {
      const size_t part = first_part + placed.part;
      if (assembler_.bounds_of(part).empty()) continue;
      const Assembler::Use use{placed.transform.then(to_world), context.material};
      if (context.has_surface()) located(object, [&] { assembler_.use(part, use); });
      if (context.medium) {
        const Affine inside = assembler_.shrunk(part, use.transform);
        context.fill(located(*context.medium, [&] { return assembler_.as_boundary(part, inside); }),
                     materials_, scene_);
      }
    }
  }

  std::filesystem::path folder_;
  MaterialReader& materials_;
  ImageLibrary& images_;
  SceneDescription& scene_;
  Assembler assembler_;
  std::map<std::string_view, Group> groups_;
  std::map<std::tuple<std::filesystem::path, Type, bool, std::optional<float>>, Loaded> models_;
  double placements_ = 0;
};

}  // namespace

void read_objects(const Field& root, const std::filesystem::path& folder, MaterialReader& materials,
                  ImageLibrary& images, SceneDescription& scene) {
  ObjectReader(root, folder, materials, images, scene);  // NOLINT(bugprone-unused-raii)
}

}  // namespace raykiln
