#pragma once

#include <optional>
#include <vector>

#include "host/image/display.h"
#include "host/image/image.h"
#include "raykiln/geometry/sphere.h"
#include "raykiln/light/background.h"
#include "raykiln/material/material.h"

namespace raykiln {

struct ImageSettings {
  Size size{800, 450};
  uint32_t spp = 64;
  uint32_t max_depth = 50;
  uint64_t seed = 0;
  std::optional<Vec2> sample_at;
  Display display;
};

enum class Projection : uint8_t { perspective, orthographic };

/// A camera in the user's terms. `place_camera` chooses whatever is absent.
struct View {
  std::optional<Vec3d> from, at, up;
  Projection projection = Projection::perspective;
  double vfov = 40;
  std::optional<double> view_height;
  double aperture = 0;
  std::optional<double> focus_distance;
};

/// A validated scene, in the order its file gave it.
struct Scene {
  ImageSettings image;
  View view;
  Background background;
  std::vector<Sphere> spheres;
  std::vector<uint32_t> sphere_materials;
  std::vector<Material> materials;

  /// Returns its index.
  uint32_t add_material(const Material& material) {
    materials.push_back(material);
    return static_cast<uint32_t>(materials.size() - 1);
  }

  void add_sphere(const Sphere& sphere, uint32_t material) {
    spheres.push_back(sphere);
    sphere_materials.push_back(material);
  }

  [[nodiscard]] Box extent() const {
    Box box;
    for (const Sphere& sphere : spheres) box.grow(bounds(sphere));
    return box;
  }
};

}  // namespace raykiln
