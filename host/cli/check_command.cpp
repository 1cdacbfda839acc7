#include <iostream>

#include "host/backend/flatten.h"
#include "host/backend/tuning.h"
#include "host/cli/options.h"
#include "host/cli/scene_options.h"
#include "host/cli/units.h"
#include "host/render/render.h"

namespace raykiln {
namespace {

struct CheckOptions {
  std::filesystem::path input;
  SceneOptions scene;
};

std::string describe(const Box& box) {
  if (box.empty()) return "none";
  const auto point = [](Vec3 p) { return fmt::format("[{:g}, {:g}, {:g}]", p.x, p.y, p.z); };
  return point(box.low) + " to " + point(box.high);
}

std::string count_shapes(const Scene& scene) {
  const auto& shapes = scene.shapes;
  return fmt::format("spheres {}, quads {}, boxes {}, planes {}, media {}",
                     shapes.of<Sphere>().size() + shapes.of<Ellipsoid>().size(),
                     shapes.of<Quad>().size(), shapes.of<Cuboid>().size(),
                     shapes.of<Plane>().size(),
                     shapes.of<Fog<Cuboid>>().size() + shapes.of<Fog<Ellipsoid>>().size());
}

ExitCode run_check(const CheckOptions& options) {
  const Scene scene = options.scene.load(options.input);
  const ImageSettings& image = scene.image;
  const Tuning tuning;
  const HostScene flat = flatten_for_kernel(scene, tuning.leaf_size);
  const uint64_t scene_bytes = bytes_of(flat);
  const uint64_t band_pixels =
      uint64_t{image.size.width} * band_height({0, 0, image.size.width, image.size.height});
  const uint64_t host_bytes = scene_bytes + band_pixels * (sizeof(PixelSum) + sizeof(Rgb));
  const uint64_t gpu_bytes = host_bytes + uint64_t{tuning.slots_for(image)} * sizeof(GroupSum);

  std::cout << fmt::format("{} is valid\n", options.input.string())
            << fmt::format("  image      {}x{}, {} spp, depth {}\n", image.size.width,
                           image.size.height, image.spp, image.max_depth)
            << fmt::format("  shapes     {}\n", count_shapes(scene))
            << fmt::format("  materials  {}\n", scene.materials.size())
            << fmt::format("  textures   {}\n", scene.textures.size())
            << fmt::format("  lights     {}\n", std::max(flat.lights.size(), flat.lamps.size()))
            << fmt::format("  bounds     {}\n", describe(scene.extent()))
            << fmt::format(
                   "  memory     about {} on the CPU, {} on a GPU, of which {} is the scene\n",
                   byte_size(static_cast<double>(host_bytes)),
                   byte_size(static_cast<double>(gpu_bytes)),
                   byte_size(static_cast<double>(scene_bytes)));
  return ExitCode::success;
}

}  // namespace

Command add_check_command(CLI::App& app) {
  const auto options = std::make_shared<CheckOptions>();
  CLI::App& command =
      *app.add_subcommand("check", "Validate a scene, and print its counts, bounds and memory");
  add_path(command, "scene", options->input, "A scene in JSON")->required();
  options->scene.add_to(command);
  return {&command, [options] { return run_check(*options); }};
}

}  // namespace raykiln
