#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <variant>

#include "raykiln/scene.h"
#include "raykiln/texture.h"

namespace raykiln::spec {

enum class Integrator : uint8_t { path, whitted };
enum class Transfer : uint8_t { srgb, gamma2, linear };
using raykiln::ToneMap;

struct Image {
  uint32_t width = 800, height = 450;
  std::optional<uint32_t> spp{};        ///< By default 64.
  std::optional<uint32_t> max_depth{};  ///< By default 50, or 10,000 if the scene has a medium.
  uint64_t seed = 0;
  std::optional<std::array<double, 2>> sample_at{};  ///< In the pixel, from its lower left corner.
  double exposure = 0;                               ///< In stops.
  ToneMap tonemap = ToneMap::clamp;
  Transfer transfer = Transfer::srgb;
};

struct GradientBackground {
  Color bottom = 1;
  Color top{0.5, 0.7, 1};
};

struct ConstantBackground {
  Color color;
};

/// A latitude-longitude map.
struct ImageBackground {
  std::filesystem::path file;
  Color scale = 1;
  double rotate = 0;  ///< About y, in degrees.
};

using Background = std::variant<GradientBackground, ConstantBackground, ImageBackground>;

}  // namespace raykiln::spec
