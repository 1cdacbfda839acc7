#include <iostream>

#include "host/backend/device.h"
#include "host/cli/device_options.h"
#include "host/cli/options.h"
#include "host/cli/progress.h"
#include "host/cli/report_file.h"
#include "host/cli/scene_options.h"
#include "host/cli/signals.h"
#include "host/cli/units.h"
#include "host/image/image_file.h"
#include "host/render/render.h"
#include "host/scene/limits.h"

namespace raykiln {
namespace {

struct RenderOptions {
  std::filesystem::path input, output, stats;
  std::string device = "auto";
  std::optional<Rect> crop;
  bool ascii = false;
  bool quiet = false;
  SceneOptions scene;
  DeviceOptions devices;
};

struct Seconds {
  double load = 0, build = 0, write = 0, total = 0;
};

/// WxH+X+Y.
std::optional<Rect> parse_crop(std::string_view text) {
  const auto take = [&](char separator, uint32_t least) {
    const std::string_view digits = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(digits.size() + 1, text.size()));
    return parse_number(digits, least, limits::side);
  };
  const auto width = take('x', 1);
  const auto height = take('+', 1);
  const auto x = take('+', 0);
  const auto y = parse_number(text, 0U, limits::side);
  if (!width || !height || !x || !y) return std::nullopt;
  return Rect{*x, *y, *width, *height};
}

Rect window_of(const std::optional<Rect>& crop, Size size) {
  const Rect window = crop.value_or(Rect{0, 0, size.width, size.height});
  if (window.x + window.width > size.width || window.y + window.height > size.height) {
    throw InputError("--crop: {}x{}+{}+{} reaches outside the {}x{} image", window.width,
                     window.height, window.x, window.y, size.width, size.height);
  }
  return window;
}

ReportFile::Json stats_of(const Device& device, const RenderJob& job, const RenderTotals& totals,
                          const Seconds& seconds) {
  return {{"device", device.name()},
          {"hardware", device.hardware},
          {"width", job.window.width},
          {"height", job.window.height},
          {"spp", job.spp},
          {"paths", totals.paths},
          {"rays", totals.counters.rays},
          {"rejected_samples", totals.counters.rejected_samples},
          {"resumed", false},
          {"seconds",
           {{"load", seconds.load},
            {"build", seconds.build},
            {"render", totals.seconds},
            {"write", seconds.write},
            {"total", seconds.total}}}};
}

RenderTotals render_to(ImageWriter& writer, Backend& backend, const RenderJob& job, bool quiet) {
  Progress progress(job.paths());
  const RenderTotals totals = render(
      backend, job, [&](std::span<const Rgb> band) { writer.write_rows(band); },
      [&](const RenderTotals& so_far) {
        stop_if_asked();
        if (!quiet) progress.show(so_far);
      });
  writer.commit();
  return totals;
}

/// Says which device it is. Under `auto`, a GPU that is too small gives way to the CPU.
std::unique_ptr<Backend> start_backend(Device& device, SceneDescription scene, const RenderJob& job,
                                       const RenderOptions& options) {
  if (!options.quiet) {
    if (!device.caveat.empty()) std::cerr << device.caveat << '\n';
    std::cerr << fmt::format("Rendering {}x{} at {} spp on {} ({})\n", job.window.width,
                             job.window.height, job.spp, device.name(), device.hardware);
  }
  try {
    return make_backend(device, std::move(scene), options.devices.tuning());
  } catch (const TooLargeForGpu& error) {
    if (options.device != "auto") throw;
    device = find_device("cpu");
    device.caveat = fmt::format("Falling back to the CPU: {}", error.what());
    // The attempt used the scene up.
    return start_backend(device, options.scene.load(options.input), job, options);
  }
}

ExitCode run_render(const RenderOptions& options) {
  const Stopwatch whole;
  Stopwatch stage;
  Seconds seconds;
  SceneDescription scene = options.scene.load(options.input);
  if (!options.quiet) print_warnings(scene);
  seconds.load = stage.lap();

  const RenderJob job{window_of(options.crop, scene.image.size), scene.image.spp};
  const std::filesystem::path output =
      options.output.empty() ? options.input.filename().replace_extension(".ppm") : options.output;
  for (const SourceFile& input : scene.files) {
    require_distinct(output, input.path);
    require_distinct(options.stats, input.path);
  }
  require_distinct(options.stats, output);
  Device device = find_device(options.device);
  defer_stop_signals();
  ReportFile stats(options.stats);
  ImageWriter writer(output, {job.window.width, job.window.height}, scene.image.display,
                     options.ascii ? PpmStyle::ascii : PpmStyle::binary);
  const auto backend = start_backend(device, std::move(scene), job, options);
  seconds.build = stage.lap();
  const RenderTotals totals = render_to(writer, *backend, job, options.quiet);
  seconds.write = stage.lap() - totals.seconds;
  seconds.total = whole.seconds();

  try {
    stats.save(stats_of(device, job, totals, seconds));
  } catch (const MachineError& error) {
    throw MachineError("{}; the image itself was written", error.what());
  }
  if (options.quiet) return ExitCode::success;
  if (totals.counters.rejected_samples > 0) {
    std::cerr << fmt::format("Left out {} samples that were not finite\n",
                             totals.counters.rejected_samples);
  }
  std::cerr << fmt::format("Wrote {} in {} ({} paths/s)\n",
                           output == "-" ? "standard output" : output.string(),
                           duration(seconds.total), metric(job.paths() / totals.seconds));
  return ExitCode::success;
}

}  // namespace

Command add_render_command(CLI::App& app) {
  const auto options = std::make_shared<RenderOptions>();
  CLI::App& command = *app.add_subcommand("render", "Render a scene to an image");
  command.footer(
      "Examples:\n"
      "  raykiln render scenes/weekend.json -o cover.png\n"
      "  raykiln render protein.pdb -o protein.png\n"
      "  raykiln render scenes/weekend.json --width 400 --spp 16 --device cpu");
  add_path(command, "scene", options->input,
           "A scene in JSON, or a bare OBJ, PLY, glTF, GLB, XYZ, PDB or mmCIF file")
      ->required();
  add_path(command, "-o,--output", options->output,
           ".ppm, .png or .pfm; - for standard output [the scene's name with .ppm]");
  command.add_flag("--ascii", options->ascii, "Write PPM as text (P3)");
  command.add_option("--device", options->device, "auto, cuda, cuda:N, cpu or reference [auto]")
      ->type_name("NAME")
      ->take_last();
  add_parsed(command, "--crop", options->crop, "Only this window, from the top left",
             "WxH+X+Y, such as 64x48+100+20", parse_crop)
      ->type_name("WxH+X+Y");
  add_path(command, "--stats", options->stats, "Save counts and timings as JSON");
  command.add_flag("-q,--quiet", options->quiet, "Print errors only");
  options->scene.add_to(command);
  options->devices.add_to(command);
  return {&command, [options] {
            return options->devices.with_threads([&] { return run_render(*options); });
          }};
}

}  // namespace raykiln
