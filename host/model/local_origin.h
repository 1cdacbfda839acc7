#pragma once

#include <optional>

#include "host/input/error.h"
#include "host/input/limits.h"
#include "host/scene/world_origin.h"

namespace raykiln {

/// Throws `InputError` past the limit.
inline Vec3d checked_position(Vec3d p) {
  if (std::abs(p.x) <= limits::coordinate && std::abs(p.y) <= limits::coordinate &&
      std::abs(p.z) <= limits::coordinate)
    return p;
  throw InputError("expected coordinates within {}, found {}, {}, {}", limits::coordinate, p.x, p.y,
                   p.z);
}

/// Checks a file's positions, and rounds them to floats relative to its first one if that is far
/// out.
class LocalOrigin {
 public:
  LocalOrigin() = default;
  explicit LocalOrigin(Vec3d fixed) : origin_(fixed) {}

  Vec3 localize(Vec3d position) {
    checked_position(position);
    if (!origin_) origin_ = length(position) > far_from_origin ? position : Vec3d{};
    return (position - *origin_).as<float>();
  }

  [[nodiscard]] bool is_chosen() const { return origin_.has_value(); }
  [[nodiscard]] Vec3d get() const { return origin_.value_or(Vec3d{}); }

 private:
  std::optional<Vec3d> origin_;
};

}  // namespace raykiln
