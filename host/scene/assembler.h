#pragma once

#include <deque>
#include <optional>

#include "host/scene/affine.h"
#include "host/scene/scene.h"

namespace raykiln {

/// Puts parts, such as meshes, into a scene once it is known how often each is used. A part used
/// once joins the world, where rays find it fastest. One used more often is stored once, and
/// instanced.
class Assembler {
 public:
  struct Use {
    Affine transform;
    MaterialId material = MaterialId::none();
  };

  /// A moment to go back to.
  struct Mark {
    size_t parts, uses;
  };

  explicit Assembler(SceneDescription& scene) : scene_(scene) {}

  /// For a copy of the other's scene.
  Assembler(const Assembler& other, SceneDescription& scene)
      : scene_(scene), parts_(other.parts_), used_(other.used_) {}

  /// Returns the part's number.
  size_t add_part(Geometry geometry);
  [[nodiscard]] const Box& bounds_of(size_t part) const { return parts_[part].bounds; }
  [[nodiscard]] size_t part_count() const { return parts_.size(); }

  /// The transform, after shrinking the part until it stands just clear of what it touches.
  [[nodiscard]] Affine shrunk(size_t part, const Affine& transform) const;

  /// Throws `InputError` if that takes it past the limits.
  void use(size_t part, const Use& use);

  /// The part's triangles as a medium's boundary. Throws `InputError` unless they are closed.
  Instance as_boundary(size_t part, const Affine& transform);

  /// For each use, the point of its part that floats hold most exactly, as placed in the world.
  [[nodiscard]] std::vector<Vec3d> anchors() const;

  /// Keeps the parts, to be placed anew.
  void forget_uses();

  [[nodiscard]] Mark mark() const { return {parts_.size(), used_.size()}; }

  /// Follows a `Rollback` of the scene to the same moment.
  void go_back(Mark mark);

  void finish();

 private:
  struct Part {
    Geometry geometry;
    Box bounds;
    std::vector<Use> uses;
    std::optional<uint32_t> boundary;
  };

  void place(Part& part);
  void move_into_world(Geometry geometry, const Use& use);
  void copy_into_world(const Geometry& geometry, const Use& use);
  Geometry take_emitters(Geometry& geometry, size_t most) const;
  uint32_t add_prototype(Geometry geometry, bool is_boundary);

  SceneDescription& scene_;
  std::deque<Part> parts_;
  std::vector<uint32_t> used_;  // The part of each use, in order.
};

}  // namespace raykiln
