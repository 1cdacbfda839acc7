#pragma once

#include <map>
#include <tuple>

#include "host/builder/lazy_list.h"
#include "host/builder/object_context.h"
#include "host/model/model.h"
#include "host/scene/assembler.h"

namespace raykiln {

using ObjectList = LazyList<spec::Object>;

/// Checks objects and puts them in the world. Groups within groups are unfolded here, so that rays
/// meet only two levels: the world, and parts.
class ObjectPlacer {
 public:
  /// A moment to go back to.
  struct Mark {
    Assembler::Mark assembler;
    double placements;
  };

  ObjectPlacer(const Definitions& definitions, MaterialMaker& materials, ImageLibrary& images,
               SceneDescription& scene);

  /// For a copy of the other's scene.
  ObjectPlacer(const ObjectPlacer& other, MaterialMaker& materials, ImageLibrary& images,
               SceneDescription& scene);

  /// Checks groups, used or not, which may name each other. If it fails, it defines none.
  void define_groups(const ByName<ObjectList>& groups);

  /// Places it relative to the scene's origin.
  void place(const spec::Object& object, const Parameter& at);

  /// The origin that suits what has been placed. Only files can tell that a scene is far out.
  [[nodiscard]] Vec3d best_origin() const;

  /// Empties the world, but keeps the groups and the files that were loaded.
  void clear_world();

  [[nodiscard]] Mark mark() const { return {assembler_.mark(), placements_}; }

  /// Follows a `Rollback` of the scene to the same moment.
  void go_back(Mark mark);

  void finish() { assembler_.finish(); }

 private:
  struct Group {
    ObjectList objects;
    std::optional<size_t> part;  ///< Its plain shapes, stored once.
    /// What each use places anew: lights, media, planes, files and instances.
    std::vector<size_t> others;
    double placements = 0;  ///< That one use makes; zero until surveyed.
    uint32_t nesting = 1;
    bool being_surveyed = false;
  };

  /// A file's model, whose parts are numbered from `first_part`.
  struct Loaded {
    Model model;
    size_t first_part;
  };

  using Kind = ModelRequest::Kind;

  void place(const spec::Object& object, const Parameter& at, const ObjectContext& outer);
  template <class Shape>
  void place_kind(const Shape& shape, const Parameter& at, const ObjectContext& context);
  void place_kind(const spec::MeshFile& mesh, const Parameter& at, const ObjectContext& context);
  void place_kind(const spec::ParticlesFile& particles, const Parameter& at,
                  const ObjectContext& context);
  void place_kind(const spec::Instance& instance, const Parameter& at,
                  const ObjectContext& context);
  void place_file(const std::filesystem::path& file, Kind kind, std::optional<float> radius,
                  const Parameter& at, const ObjectContext& context);

  Group& group_of(const spec::Instance& instance, const Parameter& at);
  void survey(const std::string& name, uint32_t depth);
  double survey_inner(Group& outer, const spec::Instance& instance, const Parameter& at,
                      uint32_t depth);
  bool add_if_plain(const spec::Object& object, const Parameter& at, Geometry& plain);

  const Definitions& definitions_;
  MaterialMaker& materials_;
  ImageLibrary& images_;
  SceneDescription& scene_;
  Assembler assembler_;
  ByName<Group> groups_;
  std::map<std::tuple<std::filesystem::path, Kind, bool, std::optional<float>>, Loaded> models_;
  double placements_ = 0;
};

}  // namespace raykiln
