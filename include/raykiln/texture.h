#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

namespace raykiln::spec {

/// Linear red, green and blue, or one number for grey.
struct Color {
  Color(double grey) : r(grey), g(grey), b(grey) {}
  Color(double red, double green, double blue) : r(red), g(green), b(blue) {}

  double r, g, b;
};

/// Shows the texture coordinates as red and green.
struct Uv {
  double blue = 0;
};

enum class Filter : uint8_t { bilinear, nearest };
enum class Colorspace : uint8_t { srgb, linear };

struct ImageTexture {
  std::filesystem::path file;
  Filter filter = Filter::bilinear;
  std::optional<Colorspace> colorspace{};  ///< By default, what suits the file and its use.
};

enum class NoiseStyle : uint8_t { smooth, turbulence, marble };

struct Noise {
  double scale = 1;
  NoiseStyle style = NoiseStyle::smooth;
  Color color = 1;
};

struct Checker;

/// A colour, the name of a texture, or a texture written in place.
struct Texture {
  Texture(double grey) : kind(Color(grey)) {}
  Texture(double red, double green, double blue) : kind(Color(red, green, blue)) {}
  Texture(Color color) : kind(color) {}
  template <std::convertible_to<std::string_view> Name>
  Texture(const Name& name) : kind(std::string(name)) {}
  Texture(Checker checker);
  Texture(Uv uv) : kind(uv) {}
  Texture(ImageTexture image) : kind(std::move(image)) {}
  Texture(Noise noise) : kind(noise) {}

  std::variant<Color, std::string, std::shared_ptr<const Checker>, Uv, ImageTexture, Noise> kind;
};

/// Solid cubes in world space.
struct Checker {
  double size = 1;
  Texture even, odd;
};

inline Texture::Texture(Checker checker)
    : kind(std::make_shared<const Checker>(std::move(checker))) {}

}  // namespace raykiln::spec
