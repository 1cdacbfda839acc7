#include "host/load/override.h"

#include <algorithm>

#include "host/builder/settings.h"
#include "host/model/model.h"
#include "host/scene/place_camera.h"

namespace raykiln {
namespace {

/// The side that keeps the aspect ratio when the other goes from `old_other` to `other`.
uint32_t scale_side(uint32_t side, uint32_t other, uint32_t old_other, const Parameter& at) {
  const double scaled = std::max(std::round(1.0 * side * other / old_other), 1.0);
  if (scaled > limits::side) {
    at.fail(fmt::format("keeping the aspect ratio makes the other side {} pixels; the limit is {}",
                        scaled, limits::side));
  }
  return static_cast<uint32_t>(scaled);
}

ImageSettings overridden(ImageSettings image, const Overrides& overrides, const Parameter& at) {
  const Size old = image.size;
  const ImageSettings checked =
      make_image_settings({.width = overrides.width.value_or(old.width),
                           .height = overrides.height.value_or(old.height),
                           .spp = overrides.spp.value_or(image.spp),
                           .max_depth = overrides.max_depth.value_or(image.max_depth),
                           .exposure = overrides.exposure.value_or(image.display.exposure)},
                          at);
  image.size = checked.size;
  if (!overrides.height)
    image.size.height = scale_side(old.height, checked.size.width, old.width, at["width"]);
  if (!overrides.width)
    image.size.width = scale_side(old.width, checked.size.height, old.height, at["height"]);
  image.spp = checked.spp;
  image.spp_was_given = image.spp_was_given || overrides.spp;
  image.max_depth = checked.max_depth;
  image.seed = overrides.seed.value_or(image.seed);
  image.display.exposure = checked.display.exposure;
  image.display.tone_map = overrides.tonemap.value_or(image.display.tone_map);
  return image;
}

View overridden(View view, const Overrides& overrides, const Parameter& at,
                const std::filesystem::path& path) {
  if (overrides.camera) {
    view = make_view(*overrides.camera, at["camera"]);
  } else if ((overrides.from || overrides.at) && is_model_file(path)) {
    view.up.reset();  // It belongs to the file's own view.
  }
  if (overrides.from) view.from = at["from"].point(*overrides.from);
  if (overrides.at) view.at = at["at"].point(*overrides.at);
  if (overrides.vfov) {
    view.vfov = make_view({.vfov = overrides.vfov}, at).vfov;
    if (view.projection == Projection::orthographic)
      at["vfov"].fail(fmt::format("the camera of {} is orthographic", path.string()));
  }
  return view;
}

/// Throws it again, with `--max-depth` in place of `overrides.max_depth`.
[[noreturn]] void blame_flag(const ParameterError& error) {
  std::string flag = std::get<std::string>(error.path.at(1));
  std::ranges::replace(flag, '_', '-');
  const std::string_view message = error.what();
  throw InputError("--{}{}", flag, message.substr(message.find(':')));
}

}  // namespace

void apply_overrides(const Overrides& overrides, const std::filesystem::path& path,
                     SceneDescription& scene) {
  try {
    const Parameter at("overrides");
    const ImageSettings image = overridden(scene.image, overrides, at);
    scene.view = overridden(scene.view, overrides, at, path);
    scene.image = image;
  } catch (const ParameterError& error) {
    if (overrides.are_flags) blame_flag(error);
    throw;
  }
  naming_file(path.string() + " with these " + (overrides.are_flags ? "flags" : "overrides"),
              [&] { check_camera(scene); });
}

}  // namespace raykiln
