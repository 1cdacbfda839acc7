#pragma once

#include <map>
#include <string>
#include <string_view>

#include "host/load/read_scene.h"
#include "physics/material/palette.h"
#include "tests/support/assertions.h"
#include "tests/support/files.h"

namespace raykiln::test {

/// The scene that a bare file with this name and these bytes gives, with any others beside it.
inline SceneDescription read_bare(const std::string& name, std::string_view bytes,
                                  const std::map<std::string, std::string>& others = {}) {
  const TemporaryFolder folder;
  folder.write(name, bytes);
  for (const auto& [other, contents] : others) folder.write(other, contents);
  return read_scene(folder / name);
}

/// Its error, from the file's name on.
inline std::string bare_error(const std::string& name, std::string_view bytes) {
  const std::string message = error_from([&] { read_bare(name, bytes); });
  return message.substr(std::min(message.find(name), message.size()));
}

inline std::vector<Vec3> corners_of(const SceneDescription& scene) {
  std::vector<Vec3> corners;
  for (const Triangle& t : scene.shapes.of<Triangle>())
    corners.insert(corners.end(), {t.a, t.b, t.c});
  return corners;
}

/// What a ray meets first among the triangles of a scene's world.
class TriangleHit {
 public:
  TriangleHit(const SceneDescription& scene, const Ray& ray)
      : palette_{scene.textures.data(), scene.image_words.data(), scene.details.data()} {
    float nearest = infinity;
    scene.for_each([&]<class Shape>(const Shape& shape, MaterialId id) {
      if constexpr (std::derived_from<Shape, Triangle>) {
        const Triangle& triangle = shape;
        if (!(intersect(triangle, ray) < nearest)) return;
        nearest = intersect(triangle, ray);
        at = texture_point(triangle, surface_at(triangle, ray, nearest), ray, palette_.details);
        material = id.look_up(scene.materials.data());
      }
    });
    EXPECT_LT(nearest, infinity) << "no triangle lies before " << ray.origin;
  }

  [[nodiscard]] Rgb color_of(TexturedColor input) const { return palette_.color_at(input, at); }
  [[nodiscard]] Rgb albedo() const { return color_of(material.as<Lambertian>().albedo); }
  [[nodiscard]] Principled principled() const {
    EXPECT_TRUE(material.is<Principled>());
    return palette_.apply(material.as<Principled>(), at);
  }

  TexturePoint at{};
  Material material = Lambertian{};

 private:
  Palette<> palette_;
};

inline TriangleHit hit_from_front(const SceneDescription& scene, float x, float y) {
  return {scene, {{x, y, 5}, {0, 0, -1}}};
}

inline TriangleHit hit_from_above(const SceneDescription& scene, float x, float z) {
  return {scene, {{x, 5, z}, {0, -1, 0}}};
}

inline Rgb sphere_albedo(const SceneDescription& scene, size_t index) {
  return albedo(scene.shape_materials.of<Sphere>().at(index).look_up(scene.materials.data()));
}

inline auto warns_only_of(const std::string& text) {
  return testing::ElementsAre(testing::HasSubstr(text));
}

/// Red on the left, and blue on the right.
inline constexpr const char* red_and_blue_ppm = "P3 2 1 255  255 0 0  0 0 255";

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

/// The same text as Windows, old Macs and untidy exporters write it.
inline std::vector<std::string> untidy_copies(const std::string& text) {
  return {replaced(text, "\n", "\r\n"),
          replaced(text, "\n", "\r"),
          "\xEF\xBB\xBF" + text,
          replaced(text, " ", "\t"),
          replaced(text, "\n", "  \n "),
          text.substr(0, text.size() - 1),
          text + "\n\n"};
}

/// From -1 to 1, facing outwards.
inline constexpr std::string_view cube_obj =
    "v -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\n"
    "f 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 4 8 7 3\nf 1 5 8 4\nf 2 3 7 6\n";

}  // namespace raykiln::test
