#include <iostream>

#include "host/api/scene_state.h"
#include "host/backend/flatten.h"
#include "host/backend/gpu_memory_estimate.h"
#include "host/cli/memory_estimate.h"
#include "host/cli/options.h"
#include "host/cli/scene_options.h"
#include "host/cli/units.h"

namespace raykiln {
namespace {

struct CheckOptions {
  std::filesystem::path input;
  Overrides overrides;
};

std::string describe(const Box& box, Vec3d origin) {
  if (box.empty()) return "none";
  const auto point = [&](Vec3 stored) {
    const Vec3d p = origin + stored.as<double>();
    return fmt::format("[{0:.{3}g}, {1:.{3}g}, {2:.{3}g}]", p.x, p.y, p.z,
                       origin == Vec3d{} ? 6 : 10);
  };
  return point(box.low) + " to " + point(box.high);
}

/// As stored: what is instanced counts once.
std::string count_shapes(const HostScene& scene) {
  const auto count = [&]<class... Kinds>(TypeList<Kinds...> /*kinds*/) {
    return (scene.shapes.of<Kinds>().size() + ...);
  };
  return fmt::format(
      "spheres {}, triangles {}, quads {}, boxes {}, planes {}, media {}, instances {}",
      count(TypeList<Sphere, Ellipsoid>()), count(TypeList<Triangle, Cutout>()),
      count(TypeList<Quad>()), count(TypeList<Cuboid>()), count(TypeList<Plane>()),
      count(TypeList<Medium<Cuboid>, Medium<Ellipsoid>, Medium<Instance>>()),
      count(TypeList<Instance>()));
}

ExitCode run_check(const CheckOptions& options) {
  const Scene loaded = Scene::load(options.input, options.overrides);
  print_warnings(loaded);
  SceneDescription& scene = description_of(loaded);
  const ImageSettings image = scene.image;
  const std::string extent = describe(scene.extent(), scene.origin);
  const MemoryEstimate on_cpu(scene);
  const Tuning tuning;
  const BuiltScene flat = flatten_for_kernel(std::move(scene), tuning);
  const auto with_scene = [&](uint64_t bytes) {
    return byte_size(static_cast<double>(bytes_of(flat) + bytes));
  };

  std::cout << fmt::format("{} is valid\n", options.input.string())
            << fmt::format("  image      {}x{}, {} spp, depth {}\n", image.size.width,
                           image.size.height, image.spp, image.max_depth)
            << fmt::format("  shapes     {}\n", count_shapes(flat))
            << fmt::format("  materials  {}\n", flat.materials.size())
            << fmt::format("  textures   {}\n", flat.textures.size())
            << fmt::format("  lights     {}\n", std::max(flat.lights.size(), flat.lamps.size()))
            << fmt::format("  bounds     {}\n", extent)
            << fmt::format(
                   "  memory     about {} on the CPU, {} on a GPU, of which {} is the scene\n"
                   "             and up to {} more on a GPU, for its threads' stacks\n",
                   byte_size(on_cpu.peak_bytes(flat)), with_scene(tuning.buffer_bytes(image)),
                   with_scene(0), byte_size(static_cast<double>(most_gpu_stack_bytes)));
  return ExitCode::success;
}

}  // namespace

Command add_check_command(CLI::App& app) {
  const auto options = std::make_shared<CheckOptions>();
  CLI::App& command =
      *app.add_subcommand("check", "Validate a scene, and print its counts, bounds and memory");
  add_scene(command, options->input);
  add_overrides(command, options->overrides);
  return {&command, [options] { return run_check(*options); }};
}

}  // namespace raykiln
