#include <iostream>

#include "host/api/renderer.h"
#include "host/api/scene_state.h"
#include "host/cli/device_options.h"
#include "host/cli/options.h"
#include "host/cli/progress_bar.h"
#include "host/cli/report_file.h"
#include "host/cli/scene_options.h"
#include "host/cli/signals.h"
#include "host/cli/units.h"
#include "host/image/compare.h"
#include "host/system/threads.h"

namespace raykiln {
namespace {

struct BenchOptions {
  std::vector<std::string> inputs;
  std::filesystem::path json;
  Overrides overrides;
  DeviceOptions devices;
};

struct Measurement {
  std::string scene, device;
  int threads;
  double seconds, paths_per_second, rays_per_second, speedup;
  bool agrees;
};

struct RenderedImage {
  Image image;
  Report report;
};

RenderedImage render_on(const Device& device, const Scene& scene, const Tuning& tuning) {
  ProgressBar bar;
  const Picture picture =
      Renderer(scene, {device.name}, tuning)
          .render({.on_progress = [&](const Progress& progress) { bar.show(progress); },
                   .is_cancelled = was_asked_to_stop});
  const Size size{picture.report.width, picture.report.height};
  Image image{size, std::vector<Rgb>(size.area())};
  std::memcpy(image.pixels.data(), picture.values.data(), std::span(picture.values).size_bytes());
  return {std::move(image), picture.report};
}

constexpr std::string_view row_format = "  {:<10}{:>10}{:>10}{:>10}{:>10}  {:<8}{}\n";

/// Prints each device's row as soon as it is known.
void bench_scene(const std::string& name, const Scene& scene, const Tuning& tuning,
                 std::vector<Measurement>& measurements) {
  const ImageSettings& image = description_of(scene).image;
  std::cout << fmt::format("{}: {}x{}, {} spp, depth {}\n", name, image.size.width,
                           image.size.height, image.spp, image.max_depth)
            << fmt::format(row_format, "device", "seconds", "paths/s", "rays/s", "speed-up",
                           "agrees", "hardware")
            << std::flush;
  std::vector<Device> devices = list_devices().devices;
  std::ranges::reverse(devices);
  const RenderedImage reference = render_on(devices.front(), scene, tuning);
  const auto report = [&](const Device& device, const RenderedImage& rendered) {
    const double seconds = rendered.report.render_seconds;
    const Measurement& row = measurements.emplace_back(
        Measurement{name, device.name, tbb::this_task_arena::max_concurrency(), seconds,
                    static_cast<double>(rendered.report.paths) / seconds,
                    static_cast<double>(rendered.report.rays) / seconds,
                    reference.report.render_seconds / seconds,
                    agree_within_noise(reference.image, rendered.image)});
    std::cout << fmt::format(row_format, row.device, fmt::format("{:.3f}", row.seconds),
                             metric(row.paths_per_second), metric(row.rays_per_second),
                             fmt::format("{:.1f}x", row.speedup), row.agrees ? "yes" : "NO",
                             device.hardware)
              << std::flush;
  };
  report(devices.front(), reference);
  for (const Device& device : std::span(devices).subspan(1))
    report(device, render_on(device, scene, tuning));
}

ExitCode run_bench(const BenchOptions& options) {
  // All scenes first, so that a mistake in the last does not wait for the others' renders.
  std::vector<Scene> scenes;
  for (const std::string& input : options.inputs) {
    scenes.push_back(Scene::load(input, options.overrides));
    print_warnings(scenes.back());
    for (const auto& file : description_of(scenes.back()).files)
      require_distinct(options.json, file.path);
  }
  defer_stop_signals();
  ReportFile file(options.json);
  std::vector<Measurement> measurements;
  for (size_t i = 0; i < scenes.size(); ++i) {
    bench_scene(options.inputs[i], scenes[i], options.devices.tuning, measurements);
  }

  ReportFile::Json report;
  for (const Measurement& row : measurements) {
    report.push_back({{"scene", row.scene},
                      {"device", row.device},
                      {"threads", row.threads},
                      {"seconds", row.seconds},
                      {"paths_per_second", row.paths_per_second},
                      {"rays_per_second", row.rays_per_second},
                      {"speedup", row.speedup},
                      {"agrees", row.agrees}});
  }
  file.save(report);
  return std::ranges::all_of(measurements, &Measurement::agrees) ? ExitCode::success
                                                                 : ExitCode::difference;
}

}  // namespace

Command add_bench_command(CLI::App& app) {
  const auto options = std::make_shared<BenchOptions>();
  CLI::App& command =
      *app.add_subcommand("bench", "Time scenes on every device, and compare the images");
  command.footer(
      "Speed-ups are over 'reference'. Exits with 1 if an image differs from its by more than "
      "noise.\n\n"
      "Example:\n"
      "  raykiln bench scenes/weekend.json --spp 16");
  command.add_option("scenes", options->inputs, "Scenes in JSON")->type_name("FILE")->required();
  add_path(command, "--json", options->json, "Save the rows as JSON");
  add_overrides(command, options->overrides);
  options->devices.add_to(command);
  return {&command, [options] {
            return with_threads_in_all(options->devices.threads,
                                       [&] { return run_bench(*options); });
          }};
}

}  // namespace raykiln
