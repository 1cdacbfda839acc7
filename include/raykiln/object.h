#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "raykiln/camera.h"
#include "raykiln/material.h"

namespace raykiln::spec {

struct Translate {
  double x, y, z;
};

/// By the right-hand rule.
struct Rotate {
  Vector axis;
  double degrees;
};

struct Scale {
  explicit Scale(double factor) : factors{factor, factor, factor} {}
  Scale(double x, double y, double z) : factors{x, y, z} {}

  Vector factors;
};

struct Matrix {
  std::array<double, 16> by_rows;
};

/// Steps that apply first to last.
using Transform = std::vector<std::variant<Translate, Rotate, Scale, Matrix>>;

struct Sphere {
  Vector center;
  double radius;                       ///< A negative one turns the normal inwards.
  std::optional<Vector> center_end{};  ///< Where it has moved to when the shutter closes.
  MaterialChoice material{};
  Transform transform{};
  std::optional<Medium> medium{};
};

/// A parallelogram with the edges `u` and `v`.
struct Quad {
  Vector corner, u, v;
  MaterialChoice material{};
  Transform transform{};
};

struct Plane {
  Vector point, normal;
  MaterialChoice material{};
  Transform transform{};
};

struct Box {
  Vector min, max;
  MaterialChoice material{};
  Transform transform{};
  std::optional<Medium> medium{};
};

struct MeshFile {
  std::filesystem::path file;
  MaterialChoice material{};  ///< In place of the file's.
  Transform transform{};
  std::optional<Medium> medium{};
};

struct ParticlesFile {
  std::filesystem::path file;
  std::optional<double> radius{};  ///< In place of the file's radii.
  MaterialChoice material{};       ///< In place of the file's colours.
  Transform transform{};
};

/// A use of a group. Its material and medium replace those of the group's objects.
struct Instance {
  std::string group;
  MaterialChoice material{};
  Transform transform{};
  std::optional<Medium> medium{};
};

using Object = std::variant<Sphere, Quad, Plane, Box, MeshFile, ParticlesFile, Instance>;

}  // namespace raykiln::spec
