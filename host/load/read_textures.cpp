#include "host/load/read_textures.h"

#include "host/load/read_values.h"

namespace raykiln {
namespace {

spec::Texture read_checker(const Field& field) {
  field.allow_keys({"type", "size", "even", "odd"});
  spec::Checker checker{.even = read_texture(field["even"]), .odd = read_texture(field["odd"])};
  read_optional(field, "size", checker.size, read_number);
  return checker;
}

spec::Texture read_uv_texture(const Field& field) {
  field.allow_keys({"type", "blue"});
  spec::Uv uv;
  read_optional(field, "blue", uv.blue, read_number);
  return uv;
}

spec::Texture read_image_texture(const Field& field) {
  field.allow_keys({"type", "file", "filter", "colorspace"});
  spec::ImageTexture image{field["file"].file_name()};
  if (const auto filter = field.find("filter")) {
    using enum spec::Filter;
    image.filter = filter->choice<spec::Filter>({{"bilinear", bilinear}, {"nearest", nearest}});
  }
  if (const auto colorspace = field.find("colorspace")) {
    using enum spec::Colorspace;
    image.colorspace = colorspace->choice<spec::Colorspace>({{"srgb", srgb}, {"linear", linear}});
  }
  return image;
}

spec::Texture read_noise(const Field& field) {
  field.allow_keys({"type", "scale", "style", "color"});
  spec::Noise noise;
  read_optional(field, "scale", noise.scale, read_number);
  read_optional(field, "color", noise.color, read_color);
  if (const auto style = field.find("style")) {
    using enum spec::NoiseStyle;
    noise.style = style->choice<spec::NoiseStyle>(
        {{"smooth", smooth}, {"turbulence", turbulence}, {"marble", marble}});
  }
  return noise;
}

}  // namespace

spec::Texture read_texture(const Field& field) {
  if (field.is_text()) return field.text();
  if (!field.is_object()) return read_color(field);
  const auto read = field["type"].choice<decltype(&read_checker)>({{"checker", read_checker},
                                                                   {"uv", read_uv_texture},
                                                                   {"image", read_image_texture},
                                                                   {"noise", read_noise}});
  return read(field);
}

}  // namespace raykiln
