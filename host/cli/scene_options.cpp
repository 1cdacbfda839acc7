#include "host/cli/scene_options.h"

#include <iostream>

#include "host/cli/options.h"
#include "host/input/range.h"

namespace raykiln {
namespace {

std::optional<std::array<double, 3>> parse_point(const std::string& text) {
  std::vector<double> coordinates;
  for (const std::string& part : CLI::detail::split(text, ',')) {
    const auto value =
        parse_number(CLI::detail::trim_copy(part), -limits::coordinate, limits::coordinate);
    if (!value) return std::nullopt;
    coordinates.push_back(*value);
  }
  if (coordinates.size() != 3) return std::nullopt;
  return std::array{coordinates[0], coordinates[1], coordinates[2]};
}

std::optional<ToneMap> parse_tone_map(const std::string& text) {
  if (text == "clamp") return ToneMap::clamp;
  return text == "neutral" ? std::optional(ToneMap::neutral) : std::nullopt;
}

}  // namespace

void add_scene(CLI::App& command, std::filesystem::path& path) {
  add_path(command, "scene", path,
           "A scene in JSON, or a bare OBJ, PLY, STL, glTF, XYZ, PDB, CIF, GRO or LAMMPS file")
      ->required();
}

void add_overrides(CLI::App& command, Overrides& overrides) {
  overrides.are_flags = true;
  const std::string point = fmt::format("X,Y,Z, each within {}", limits::coordinate);
  for (CLI::Option* option : {
           add_number(command, "--width", overrides.width, 1U, limits::side,
                      "Pixels across; alone, keeps the aspect ratio"),
           add_number(command, "--height", overrides.height, 1U, limits::side,
                      "Pixels down; alone, keeps the aspect ratio"),
           add_number(command, "--spp", overrides.spp, 1U, limits::spp, "Samples per pixel"),
           add_number(command, "--max-depth", overrides.max_depth, 1U, limits::depth,
                      "Most segments in a path"),
           add_number(command, "--seed", overrides.seed, uint64_t{0}, ~uint64_t{0},
                      "Another seed gives other noise"),
           add_parsed(command, "--from", overrides.from, "The camera's position", point,
                      parse_point)
               ->type_name("X,Y,Z"),
           add_parsed(command, "--at", overrides.at, "The point it looks at", point, parse_point)
               ->type_name("X,Y,Z"),
           add_number(command, "--vfov", overrides.vfov, limits::narrowest_vfov,
                      limits::widest_vfov, "Vertical field of view")
               ->type_name("DEGREES"),
           add_number(command, "--exposure", overrides.exposure, any_exposure.least,
                      any_exposure.most, "Brightens an 8-bit image")
               ->type_name("STOPS"),
           add_parsed(command, "--tonemap", overrides.tonemap, "clamp or neutral",
                      "clamp or neutral", parse_tone_map)
               ->type_name("NAME"),
       }) {
    option->group("In place of the scene's own");
  }
}

void print_warnings(const Scene& scene) {
  for (const std::string& warning : scene.warnings())
    std::cerr << "raykiln: warning: " << warning << '\n';
}

}  // namespace raykiln
