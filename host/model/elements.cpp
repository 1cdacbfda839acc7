#include "host/model/elements.h"

#include <array>
#include <gemmi/elem.hpp>

#include "host/model/from_srgb.h"

namespace raykiln {
namespace {

/// By atomic number, up to meitnerium.
constexpr std::array<uint32_t, 110> jmol_colors{
    0xFF69B4, 0xFFFFFF, 0xD9FFFF, 0xCC80FF, 0xC2FF00, 0xFFB5B5, 0x909090, 0x3050F8, 0xFF0D0D,
    0x90E050, 0xB3E3F5, 0xAB5CF2, 0x8AFF00, 0xBFA6A6, 0xF0C8A0, 0xFF8000, 0xFFFF30, 0x1FF01F,
    0x80D1E3, 0x8F40D4, 0x3DFF00, 0xE6E6E6, 0xBFC2C7, 0xA6A6AB, 0x8A99C7, 0x9C7AC7, 0xE06633,
    0xF090A0, 0x50D050, 0xC88033, 0x7D80B0, 0xC28F8F, 0x668F8F, 0xBD80E3, 0xFFA100, 0xA62929,
    0x5CB8D1, 0x702EB0, 0x00FF00, 0x94FFFF, 0x94E0E0, 0x73C2C9, 0x54B5B5, 0x3B9E9E, 0x248F8F,
    0x0A7D8C, 0x006985, 0xC0C0C0, 0xFFD98F, 0xA67573, 0x668080, 0x9E63B5, 0xD47A00, 0x940094,
    0x429EB0, 0x57178F, 0x00C900, 0x70D4FF, 0xFFFFC7, 0xD9FFC7, 0xC7FFC7, 0xA3FFC7, 0x8FFFC7,
    0x61FFC7, 0x45FFC7, 0x30FFC7, 0x1FFFC7, 0x00FF9C, 0x00E675, 0x00D452, 0x00BF38, 0x00AB24,
    0x4DC2FF, 0x4DA6FF, 0x2194D6, 0x267DAB, 0x266696, 0x175487, 0xD0D0E0, 0xFFD123, 0xB8B8D0,
    0xA6544D, 0x575961, 0x9E4FB5, 0xAB5C00, 0x754F45, 0x428296, 0x420066, 0x007D00, 0x70ABFA,
    0x00BAFF, 0x00A1FF, 0x008FFF, 0x0080FF, 0x006BFF, 0x545CF2, 0x785CE3, 0x8A4FE3, 0xA136D4,
    0xB31FD4, 0xB31FBA, 0xB30DA6, 0xBD0D87, 0xC70066, 0xCC0059, 0xD1004F, 0xD90045, 0xE00038,
    0xE6002E, 0xEB0026};

/// No real surface reflects everything, and white ones would lose their shape.
Rgb albedo_of(Vec3d srgb) { return 0.85F * from_srgb(srgb); }

}  // namespace

int atomic_number(std::string_view symbol) {
  return symbol.size() <= 2 ? gemmi::Element(std::string(symbol)).atomic_number() : 0;
}

SpeciesStyle style_of_element(int number) {
  const gemmi::Element element(number);
  const uint32_t rgb =
      jmol_colors[std::min<size_t>(element.atomic_number(), jmol_colors.size() - 1)];
  return {element.vdw_r(),
          albedo_of(Vector3<uint32_t>{rgb >> 16, rgb >> 8 & 255, rgb & 255}.as<double>() / 255)};
}

SpeciesStyle style_of_type(size_t index) {
  // Hues step by the golden angle from blue, and darken as they come round again.
  const double hue = 0.6 - static_cast<double>(index) * std::numbers::phi;
  const double brightness = 1 - 0.25 * static_cast<double>(index / 5 % 3);
  const auto level = [&](double primary) {
    return brightness * (0.58 + 0.42 * std::cos(2 * std::numbers::pi * (hue - primary / 3)));
  };
  return {std::nullopt, albedo_of({level(0), level(1), level(2)})};
}

}  // namespace raykiln
