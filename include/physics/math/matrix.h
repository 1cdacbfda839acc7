#pragma once

#include "physics/math/vector.h"

namespace raykiln {

template <class T>
struct Matrix3 {
  Vector3<T> x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};  ///< The rows.

  template <class U>
  [[nodiscard]] Matrix3<U> as() const {
    return {x.template as<U>(), y.template as<U>(), z.template as<U>()};
  }

  [[nodiscard]] RAYKILN_HD Matrix3 transposed() const {
    return {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}};
  }

  [[nodiscard]] RAYKILN_HD T determinant() const { return dot(x, cross(y, z)); }

  [[nodiscard]] Matrix3 inverse() const {
    const T d = determinant();
    return Matrix3{cross(y, z) / d, cross(z, x) / d, cross(x, y) / d}.transposed();
  }

  RAYKILN_HD friend Vector3<T> operator*(const Matrix3& m, Vector3<T> v) {
    return {dot(m.x, v), dot(m.y, v), dot(m.z, v)};
  }

  RAYKILN_HD friend Matrix3 operator*(T s, const Matrix3& m) { return {s * m.x, s * m.y, s * m.z}; }

  friend Matrix3 operator*(const Matrix3& a, const Matrix3& b) {
    return {b.transposed() * a.x, b.transposed() * a.y, b.transposed() * a.z};
  }

  RAYKILN_HD friend Matrix3 abs(const Matrix3& m) { return {abs(m.x), abs(m.y), abs(m.z)}; }
};

using Mat3 = Matrix3<float>;
using Mat3d = Matrix3<double>;

}  // namespace raykiln
