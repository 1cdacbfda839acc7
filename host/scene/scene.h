#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "host/image/display.h"
#include "host/image/image.h"
#include "raykiln/geometry/shapes.h"
#include "raykiln/light/background.h"
#include "raykiln/light/lamp.h"
#include "raykiln/material/material.h"
#include "raykiln/texture/texture.h"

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

enum class Integrator : uint8_t { path, whitted };

template <class T>
using HostArray = std::vector<T>;

/// A validated scene, in the order its file gave it.
struct Scene {
  ImageSettings image;
  Integrator integrator = Integrator::path;
  View view;
  Background background;

  Shapes::Each<HostArray> shapes;
  std::vector<ShapeId> primitive_shapes;
  std::vector<uint32_t> primitive_materials;
  std::vector<Material> materials;
  std::vector<Texture> textures;
  std::vector<uint32_t> image_words;
  std::vector<Lamp> lamps;

  std::vector<std::filesystem::path> files;  ///< All that were read for it.

  /// Without it, only scattering finds light. Tests use that as an independent estimate.
  bool samples_lights = true;

  Paint add_texture(const Texture& texture) {
    textures.push_back(texture);
    return {{}, static_cast<uint32_t>(textures.size() - 1)};
  }

  /// Returns its index.
  uint32_t add_material(const Material& material) {
    materials.push_back(material);
    return static_cast<uint32_t>(materials.size() - 1);
  }

  template <class Shape>
  void add(const Shape& shape, uint32_t material) {
    primitive_shapes.push_back(ShapeId::of<Shape>(shapes.of<Shape>().size()));
    primitive_materials.push_back(material);
    shapes.of<Shape>().push_back(shape);
  }

  [[nodiscard]] Box bounds_of(size_t primitive) const {
    return primitive_shapes[primitive].visit(shapes,
                                             [](const auto& shape) { return bounds(shape); });
  }

  /// Of the finite objects.
  [[nodiscard]] Box extent() const {
    Box box;
    for (size_t i = 0; i < primitive_shapes.size(); ++i) box.grow(bounds_of(i));
    return box;
  }
};

}  // namespace raykiln
