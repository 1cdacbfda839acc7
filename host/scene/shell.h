#pragma once

#include "host/file/packing.h"
#include "host/file/source_file.h"
#include "physics/geometry/triangle.h"

namespace raykiln {

/// What some triangles enclose, found as they come and with no table of their edges.
class Shell {
 public:
  void add(const Triangle& triangle) {
    edges_ += twist(triangle.a, triangle.b) + twist(triangle.b, triangle.c) +
              twist(triangle.c, triangle.a);
    if (box_.empty()) apex_ = triangle.a;
    const Vec3d across = triangle.area_vector().as<double>();
    volume_ += dot((triangle.a - apex_).as<double>(), across) / 6;
    area_ += length(across) / 2;
    box_.grow(bounds(triangle));
  }

  /// Whether each edge has a twin that runs the other way.
  [[nodiscard]] bool is_closed() const { return edges_ == 0; }

  /// Negative if the triangles face inwards.
  [[nodiscard]] double volume() const { return volume_; }
  [[nodiscard]] double area() const { return area_; }
  [[nodiscard]] const Box& box() const { return box_; }

 private:
  /// An edge's and its twin's cancel.
  static uint64_t twist(Vec3 from, Vec3 to) {
    const auto digest = [](Vec3 a, Vec3 b) {
      // Adding zero gives a negative zero the bits of a positive one.
      return digest_of(packed(std::array{a + Vec3{}, b + Vec3{}}));
    };
    return digest(from, to) - digest(to, from);
  }

  uint64_t edges_ = 0;
  Vec3 apex_{};
  double volume_ = 0, area_ = 0;
  Box box_;
};

}  // namespace raykiln
