#include "host/cli/scene_options.h"

#include <iostream>

#include "host/cli/options.h"
#include "host/model/model.h"
#include "host/scene/limits.h"
#include "host/scene/place_camera.h"
#include "host/scene/read_scene.h"

namespace raykiln {
namespace {

std::optional<Vec3d> parse_point(const std::string& text) {
  std::vector<double> coordinates;
  for (const std::string& part : CLI::detail::split(text, ',')) {
    const auto value =
        parse_number(CLI::detail::trim_copy(part), -limits::coordinate, limits::coordinate);
    if (!value) return std::nullopt;
    coordinates.push_back(*value);
  }
  if (coordinates.size() != 3) return std::nullopt;
  return Vec3d{coordinates[0], coordinates[1], coordinates[2]};
}

/// The side that keeps the aspect ratio when the other goes from `old_other` to `other`.
uint32_t scale_side(uint32_t side, uint32_t other, uint32_t old_other, std::string_view flag) {
  const double scaled = std::max(std::round(1.0 * side * other / old_other), 1.0);
  if (scaled > limits::side) {
    throw InputError("{}: keeping the aspect ratio makes the other side {} pixels; the limit is {}",
                     flag, scaled, limits::side);
  }
  return static_cast<uint32_t>(scaled);
}

}  // namespace

void SceneOptions::add_to(CLI::App& command) {
  const std::string point = fmt::format("X,Y,Z, each within {}", limits::coordinate);
  for (CLI::Option* option : {
           add_number(command, "--width", width_, 1U, limits::side,
                      "Pixels across; alone, keeps the aspect ratio"),
           add_number(command, "--height", height_, 1U, limits::side,
                      "Pixels down; alone, keeps the aspect ratio"),
           add_number(command, "--spp", spp_, 1U, limits::spp, "Samples per pixel"),
           add_number(command, "--max-depth", max_depth_, 1U, limits::depth,
                      "Most segments in a path"),
           add_number(command, "--seed", seed_, uint64_t{0}, ~uint64_t{0},
                      "Another seed gives other noise"),
           add_parsed(command, "--from", from_, "The camera's position", point, parse_point)
               ->type_name("X,Y,Z"),
           add_parsed(command, "--at", at_, "The point it looks at", point, parse_point)
               ->type_name("X,Y,Z"),
           add_number(command, "--vfov", vfov_, limits::narrowest_vfov, limits::widest_vfov,
                      "Vertical field of view")
               ->type_name("DEGREES"),
       }) {
    option->group("In place of the scene's own");
  }
}

Size SceneOptions::resized(Size size) const {
  if (width_ && height_) return {*width_, *height_};
  if (width_) return {*width_, scale_side(size.height, *width_, size.width, "--width")};
  if (height_) return {scale_side(size.width, *height_, size.height, "--height"), *height_};
  return size;
}

SceneDescription SceneOptions::load(const std::filesystem::path& path) const {
  SceneDescription scene = read_scene(path);
  ImageSettings& image = scene.image;
  image.size = resized(image.size);
  image.spp = spp_.value_or(image.spp);
  image.max_depth = max_depth_.value_or(image.max_depth);
  image.seed = seed_.value_or(image.seed);

  View& view = scene.view;
  if (vfov_ && view.projection == Projection::orthographic) {
    throw InputError("--vfov: the camera of {} is orthographic", path.string());
  }
  view.vfov = vfov_.value_or(view.vfov);
  if ((from_ || at_) && is_model_file(path)) view.up.reset();  // It belongs to the file's own view.
  if (from_) view.from = from_;
  if (at_) view.at = at_;
  naming_file(path.string() + " with these flags", [&] { place_camera(scene); });
  return scene;
}

void print_warnings(const SceneDescription& scene) {
  for (const std::string& warning : scene.warnings)
    std::cerr << "raykiln: warning: " << warning << '\n';
}

}  // namespace raykiln
