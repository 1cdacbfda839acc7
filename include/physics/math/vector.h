#pragma once

#include "physics/math/scalar.h"
#include "physics/registers.h"

namespace raykiln {

struct Vec2 {
  float x, y;
};

template <class T>
struct Vector3 {
  T x, y, z;

  RAYKILN_HD static constexpr Vector3 all(T value) { return {value, value, value}; }

  template <class U>
  [[nodiscard]] RAYKILN_HD constexpr Vector3<U> as() const {
    return {static_cast<U>(x), static_cast<U>(y), static_cast<U>(z)};
  }

  RAYKILN_HD constexpr T operator[](int axis) const {
    if (axis == 0) return x;
    return axis == 1 ? y : z;
  }

  RAYKILN_HD constexpr Vector3& operator+=(Vector3 b) { return *this = *this + b; }
  RAYKILN_HD constexpr Vector3& operator*=(Vector3 b) { return *this = *this * b; }

  RAYKILN_HD friend constexpr Vector3 operator-(Vector3 a) { return {-a.x, -a.y, -a.z}; }
  RAYKILN_HD friend constexpr Vector3 operator+(Vector3 a, Vector3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  RAYKILN_HD friend constexpr Vector3 operator-(Vector3 a, Vector3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  RAYKILN_HD friend constexpr Vector3 operator*(Vector3 a, Vector3 b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
  }
  RAYKILN_HD friend constexpr Vector3 operator*(Vector3 a, T s) { return a * all(s); }
  RAYKILN_HD friend constexpr Vector3 operator*(T s, Vector3 a) { return a * all(s); }
  RAYKILN_HD friend constexpr Vector3 operator/(Vector3 a, T s) {
    return {a.x / s, a.y / s, a.z / s};
  }
  RAYKILN_HD friend constexpr bool operator==(Vector3 a, Vector3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
  }
};

using Vec3 = Vector3<float>;
using Vec3d = Vector3<double>;

/// Linear red, green and blue in x, y and z.
using Rgb = Vec3;

template <class T>
RAYKILN_HD constexpr T dot(Vector3<T> a, Vector3<T> b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
RAYKILN_HD constexpr Vector3<T> cross(Vector3<T> a, Vector3<T> b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class T>
RAYKILN_HD T length(Vector3<T> a) {
  return std::sqrt(dot(a, a));
}

template <class T>
RAYKILN_HD Vector3<T> normalize(Vector3<T> a) {
  return a * (1 / length(a));
}

template <class T>
RAYKILN_HD Vector3<T> abs(Vector3<T> a) {
  return {std::abs(a.x), std::abs(a.y), std::abs(a.z)};
}

RAYKILN_HD Vec3 lesser(Vec3 a, Vec3 b) {
  return {lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)};
}

RAYKILN_HD Vec3 greater(Vec3 a, Vec3 b) {
  return {greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}

RAYKILN_HD Vec3 copysign(Vec3 magnitude, Vec3 sign) {
  return {std::copysign(magnitude.x, sign.x), std::copysign(magnitude.y, sign.y),
          std::copysign(magnitude.z, sign.z)};
}

/// By components, since a choice between whole structs keeps a loop from vectorising.
RAYKILN_HD Vec3 choose(bool first, Vec3 a, Vec3 b) {
  return {first ? a.x : b.x, first ? a.y : b.y, first ? a.z : b.z};
}

RAYKILN_HD float min_component(Vec3 a) { return lesser(lesser(a.x, a.y), a.z); }
RAYKILN_HD float max_component(Vec3 a) { return greater(greater(a.x, a.y), a.z); }

/// The same direction at a length near 1, whose square cannot overflow. Zero stays zero.
RAYKILN_HD Vec3 rescaled(Vec3 a) { return a * (1 / greater(max_component(abs(a)), 1e-37F)); }

// A GPU's compiler fuses multiplies and adds differently in each copy of an expression. These two
// round in the same way everywhere, and swapping the determinant's vectors negates it exactly.

RAYKILN_HD float determinant(Vec2 a, Vec2 b) {
#ifdef __CUDA_ARCH__
  return __fmul_rn(a.x, b.y) - __fmul_rn(a.y, b.x);
#else
  return a.x * b.y - a.y * b.x;
#endif
}

RAYKILN_HD float less_product(float minuend, float a, float b) {
#ifdef __CUDA_ARCH__
  return __fmaf_rn(-a, b, minuend);
#else
  return minuend - a * b;
#endif
}

RAYKILN_HD void pin(Vec3& v) {
  pin(v.x);
  pin(v.y);
  pin(v.z);
}

/// The direction after a mirror with this unit normal.
RAYKILN_HD Vec3 reflect(Vec3 incident, Vec3 normal) {
  return incident - 2 * dot(incident, normal) * normal;
}

}  // namespace raykiln
