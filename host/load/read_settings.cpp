#include "host/load/read_settings.h"

#include <limits>

#include "host/load/read_values.h"

namespace raykiln {
namespace {

spec::Background read_gradient(const Field& field) {
  field.allow_keys({"type", "bottom", "top"});
  spec::GradientBackground gradient;
  read_optional(field, "bottom", gradient.bottom, read_color);
  read_optional(field, "top", gradient.top, read_color);
  return gradient;
}

spec::Background read_constant(const Field& field) {
  field.allow_keys({"type", "color"});
  return spec::ConstantBackground{read_color(field["color"])};
}

spec::Background read_environment(const Field& field) {
  field.allow_keys({"type", "file", "scale", "rotate"});
  spec::ImageBackground image{field["file"].file_name()};
  read_optional(field, "scale", image.scale, read_color);
  read_optional(field, "rotate", image.rotate, read_number);
  return image;
}

}  // namespace

spec::Integrator read_integrator(const Field& field) {
  using enum spec::Integrator;
  return field.choice<spec::Integrator>({{"path", path}, {"whitted", whitted}});
}

spec::Image read_image_settings(const Field& field) {
  field.allow_keys({"width", "height", "spp", "max_depth", "seed", "sample_at", "transfer",
                    "exposure", "tonemap"});
  spec::Image image;
  read_optional(field, "width", image.width, read_count);
  read_optional(field, "height", image.height, read_count);
  read_optional(field, "spp", image.spp, read_count);
  read_optional(field, "max_depth", image.max_depth, read_count);
  read_optional(field, "exposure", image.exposure, read_number);
  if (const auto seed = field.find("seed"))
    image.seed = seed->integer(0, std::numeric_limits<uint64_t>::max());
  if (const auto point = field.find("sample_at"))
    image.sample_at = read_numbers<2>(*point, "[x, y]");
  if (const auto transfer = field.find("transfer")) {
    using enum spec::Transfer;
    image.transfer =
        transfer->choice<spec::Transfer>({{"srgb", srgb}, {"gamma2", gamma2}, {"linear", linear}});
  }
  if (const auto tonemap = field.find("tonemap")) {
    image.tonemap =
        tonemap->choice<ToneMap>({{"clamp", ToneMap::clamp}, {"neutral", ToneMap::neutral}});
  }
  return image;
}

spec::Camera read_camera(const Field& field) {
  field.allow_keys(
      {"from", "at", "up", "projection", "vfov", "view_height", "aperture", "focus_distance"});
  spec::Camera camera;
  read_optional(field, "from", camera.from, read_vector);
  read_optional(field, "at", camera.at, read_vector);
  read_optional(field, "up", camera.up, read_vector);
  if (const auto projection = field.find("projection")) {
    using enum spec::Projection;
    camera.projection = projection->choice<spec::Projection>(
        {{"perspective", perspective}, {"orthographic", orthographic}});
  }
  read_optional(field, "vfov", camera.vfov, read_number);
  read_optional(field, "view_height", camera.view_height, read_number);
  read_optional(field, "aperture", camera.aperture, read_number);
  read_optional(field, "focus_distance", camera.focus_distance, read_number);
  return camera;
}

spec::Background read_background(const Field& field) {
  if (const auto type = field.find("type")) {
    return type->choice<decltype(&read_gradient)>({{"gradient", read_gradient},
                                                   {"constant", read_constant},
                                                   {"image", read_environment}})(field);
  }
  if (field.find("color")) field["color"].fail(R"(this key needs "type": "constant")");
  if (field.find("file")) field["file"].fail(R"(this key needs "type": "image")");
  return read_gradient(field);
}

}  // namespace raykiln
