#include "host/model/elements.h"

#include <array>
#include <charconv>
#include <gemmi/elem.hpp>

#include "host/model/from_srgb.h"

namespace raykiln {
namespace {

/// Jmol's colours, from hydrogen to iodine.
constexpr std::array<uint32_t, 53> jmol_colors{
    0xFFFFFF, 0xD9FFFF, 0xCC80FF, 0xC2FF00, 0xFFB5B5, 0x909090, 0x3050F8, 0xFF0D0D, 0x90E050,
    0xB3E3F5, 0xAB5CF2, 0x8AFF00, 0xBFA6A6, 0xF0C8A0, 0xFF8000, 0xFFFF30, 0x1FF01F, 0x80D1E3,
    0x8F40D4, 0x3DFF00, 0xE6E6E6, 0xBFC2C7, 0xA6A6AB, 0x8A99C7, 0x9C7AC7, 0xE06633, 0xF090A0,
    0x50D050, 0xC88033, 0x7D80B0, 0xC28F8F, 0x668F8F, 0xBD80E3, 0xFFA100, 0xA62929, 0x5CB8D1,
    0x702EB0, 0x00FF00, 0x94FFFF, 0x94E0E0, 0x73C2C9, 0x54B5B5, 0x3B9E9E, 0x248F8F, 0x0A7D8C,
    0x006985, 0xC0C0C0, 0xFFD98F, 0xA67573, 0x668080, 0x9E63B5, 0xD47A00, 0x940094};

uint32_t color_of(gemmi::Element element) {
  const auto number = static_cast<size_t>(element.atomic_number());
  if (number >= 1 && number <= jmol_colors.size()) return jmol_colors[number - 1];
  if (element == gemmi::El::Au) return 0xFFD123;
  return element == gemmi::El::X ? 0xFF69B4 : 0xB8B8D0;
}

gemmi::Element element_of(std::string_view species) {
  int number = 0;
  std::from_chars(species.data(), species.data() + species.size(), number);
  if (number > 0) return gemmi::Element(number);
  const std::string letters(species.substr(0, species.find_first_of("0123456789_+-")));
  const gemmi::Element whole(letters.size() <= 2 ? letters : "");
  return whole != gemmi::El::X ? whole : gemmi::Element(letters.substr(0, 1));
}

}  // namespace

const AtomStyle& AtomStyles::operator[](std::string_view species) {
  // Three letters tell all there is to know, and keep numbered labels from filling the table.
  const auto [entry, is_new] = known_.try_emplace(species.substr(0, 3));
  if (is_new) {
    const gemmi::Element element = element_of(entry->first);
    const uint32_t rgb = color_of(element);
    // No real surface reflects everything, and white ones would lose their shape.
    entry->second = {
        element.vdw_r(),
        0.85F *
            from_srgb(Vector3<uint32_t>{rgb >> 16, rgb >> 8 & 255, rgb & 255}.as<double>() / 255)};
  }
  return entry->second;
}

}  // namespace raykiln
