#include "host/load/override.h"

#include "host/input/error.h"
#include "host/input/range.h"
#include "host/model/model.h"
#include "host/scene/place_camera.h"

namespace raykiln {
namespace {

/// The side that keeps the aspect ratio when the other goes from `old_other` to `other`.
uint32_t scale_side(uint32_t side, uint32_t other, uint32_t old_other, std::string_view flag) {
  const double scaled = std::max(std::round(1.0 * side * other / old_other), 1.0);
  if (scaled > limits::side) {
    throw InputError("{}: keeping the aspect ratio makes the other side {} pixels; the limit is {}",
                     flag, scaled, limits::side);
  }
  return static_cast<uint32_t>(scaled);
}

Size resized(Size size, std::optional<uint32_t> width, std::optional<uint32_t> height) {
  if (width && height) return {*width, *height};
  if (width) return {*width, scale_side(size.height, *width, size.width, "--width")};
  if (height) return {scale_side(size.width, *height, size.height, "--height"), *height};
  return size;
}

void check_limits(const Overrides& overrides) {
  const auto& [width, height, spp, max_depth, seed, from, at, vfov, exposure, tonemap] = overrides;
  if (width) Range{1, limits::side}.require("--width", *width);
  if (height) Range{1, limits::side}.require("--height", *height);
  if (spp) Range{1, limits::spp}.require("--spp", *spp);
  if (max_depth) Range{1, limits::depth}.require("--max-depth", *max_depth);
  if (vfov) any_vfov.require("--vfov", *vfov);
  if (exposure) any_exposure.require("--exposure", *exposure);
  for (size_t axis = 0; axis < 3; ++axis) {
    if (from) any_coordinate.require("--from", (*from)[axis]);
    if (at) any_coordinate.require("--at", (*at)[axis]);
  }
}

}  // namespace

void apply_overrides(const Overrides& overrides, const std::filesystem::path& path,
                     SceneDescription& scene) {
  check_limits(overrides);
  const auto& [width, height, spp, max_depth, seed, from, at, vfov, exposure, tonemap] = overrides;
  ImageSettings& image = scene.image;
  image.size = resized(image.size, width, height);
  image.spp = spp.value_or(image.spp);
  image.spp_was_given = image.spp_was_given || spp;
  image.display.exposure = static_cast<float>(exposure.value_or(image.display.exposure));
  image.display.tone_map = tonemap.value_or(image.display.tone_map);
  image.max_depth = max_depth.value_or(image.max_depth);
  image.seed = seed.value_or(image.seed);

  View& view = scene.view;
  if (vfov && view.projection == Projection::orthographic) {
    throw InputError("--vfov: the camera of {} is orthographic", path.string());
  }
  view.vfov = vfov.value_or(view.vfov);
  if ((from || at) && is_model_file(path)) view.up.reset();  // It belongs to the file's own view.
  if (from) view.from = std::bit_cast<Vec3d>(*from);
  if (at) view.at = std::bit_cast<Vec3d>(*at);
  naming_file(path.string() + " with these flags", [&] { check_camera(scene); });
}

}  // namespace raykiln
