#pragma once

#include <array>
#include <cstdint>
#include <optional>

/// The parts of a scene as plain values, with the scene format's names and defaults.
namespace raykiln::spec {

/// A point or a direction. Directions need not have unit length.
using Vector = std::array<double, 3>;

enum class Projection : uint8_t { perspective, orthographic };

struct Camera {
  std::optional<Vector> from{}, at{};  ///< Both, or neither for a view that frames the objects.
  std::optional<Vector> up{};          ///< By default +y.
  Projection projection = Projection::perspective;
  std::optional<double> vfov{};            ///< Perspective only: in degrees, by default 40.
  std::optional<double> view_height{};     ///< Orthographic only: in scene units.
  double aperture = 0;                     ///< The lens's diameter.
  std::optional<double> focus_distance{};  ///< By default, from `from` to `at`.
};

}  // namespace raykiln::spec
