#include <raykiln/render.h>

#include <cmath>
#include <iostream>

int main() try {
  std::vector<float> positions;
  std::vector<float> colors;
  for (int i = 0; i < 200; ++i) {
    const float t = static_cast<float>(i) / 200;
    positions.insert(positions.end(), {6 * t, std::cos(30 * t), std::sin(30 * t)});
    colors.insert(colors.end(), {t, 0.2F, 1 - t});
  }
  auto scene = raykiln::Scene::parse(R"({"image": {"width": 640, "height": 360, "spp": 16}})");
  scene.add(raykiln::Particles{.positions = positions, .radius = 0.15F, .colors = colors});

  const auto show = [](const raykiln::Progress& p) {
    std::cerr << std::lround(100 * p.done) << "%\r";
  };
  const auto report = raykiln::render(scene, {.path = "helix.png"}, {.on_progress = show});
  std::cout << "Rendered helix.png on " << report.hardware << '\n';
} catch (const raykiln::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
