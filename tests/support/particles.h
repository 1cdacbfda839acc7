#pragma once

#include "host/model/elements.h"
#include "tests/support/models.h"

namespace raykiln::test {

inline Sphere particle(const SceneDescription& scene, size_t i) {
  return scene.shapes.of<Sphere>().at(i);
}

/// Whether the particles are drawn as these elements, whose symbols stand between blanks.
inline testing::AssertionResult are_elements(const SceneDescription& scene,
                                             const std::string& symbols) {
  std::istringstream words(symbols);
  size_t i = 0;
  for (std::string symbol; words >> symbol; ++i) {
    const auto [radius, color] = style_of_element(atomic_number(symbol));
    if (i >= scene.size() || particle(scene, i).radius != radius ||
        !near(sphere_albedo(scene, i), color, 0.002F))
      return testing::AssertionFailure() << "atom " << i << " is not " << symbol;
  }
  if (i == scene.size()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "there are " << scene.size() << " atoms";
}

inline bool warns_of(const SceneDescription& scene, std::string_view part) {
  return std::ranges::any_of(scene.warnings, [&](const std::string& warning) {
    return warning.find(part) != std::string::npos;
  });
}

}  // namespace raykiln::test
