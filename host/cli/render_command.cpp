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
#include "host/file/gzip.h"
#include "host/input/range.h"
#include "host/system/stopwatch.h"
#include "host/system/threads.h"
#include "raykiln/render.h"

namespace raykiln {
namespace {

struct RenderFlags {
  std::filesystem::path input, stats;
  Overrides overrides;
  Output output;
  RenderOptions options;
  std::optional<double> time_limit;
  DeviceOptions devices;
  const Cluster* cluster = nullptr;
  bool quiet = false;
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

/// Each `--aov` adds to the others.
std::optional<Layers> with_aovs(Layers layers, const std::string& text) {
  const std::map<std::string, bool*> known{
      {"albedo", &layers.albedo}, {"normal", &layers.normal}, {"depth", &layers.depth}};
  for (const std::string& part : CLI::detail::split(text, ',')) {
    const auto layer = known.find(CLI::detail::trim_copy(part));
    if (layer == known.end()) return std::nullopt;
    *layer->second = true;
  }
  return layers;
}

ReportFile::Json stats_of(const Report& report, double load_seconds, double total_seconds) {
  return {{"device", report.device},
          {"hardware", report.hardware},
          {"width", report.width},
          {"height", report.height},
          {"spp", report.spp},
          {"paths", report.paths},
          {"rays", report.rays},
          {"rejected_samples", report.rejected_samples},
          {"resumed", report.resumed},
          {"seconds",
           {{"load", load_seconds},
            {"build", report.build_seconds},
            {"render", report.render_seconds},
            {"denoise", report.denoise_seconds},
            {"write", report.write_seconds},
            {"total", total_seconds}}}};
}

void print_summary(const Report& report, const RenderFlags& flags, double seconds) {
  if (report.rejected_samples > 0)
    std::cerr << fmt::format("Left out {} samples that were not finite\n", report.rejected_samples);
  std::cerr << fmt::format(
      "Wrote {}{} in {}{}\n",
      flags.output.path == "-" ? "standard output" : flags.output.path.string(),
      flags.time_limit ? fmt::format(" at {} spp", report.spp) : "", duration(seconds),
      report.paths > 0 ? fmt::format(" ({} paths/s)", metric(static_cast<double>(report.paths) /
                                                             report.render_seconds))
                       : "");
}

Report render_with_progress(Scene scene, const RenderFlags& flags) {
  ProgressBar bar;
  RenderOptions options = flags.options;
  options.is_cancelled = was_asked_to_stop;
  if (!flags.quiet) {
    options.on_progress = [&](const Progress& progress) { bar.show(progress); };
    options.on_message = [&](std::string_view message) { bar.print(message); };
  }
  return Renderer(std::move(scene), {options.device}, flags.devices.tuning, *flags.cluster)
      .render(flags.output, options);
}

ExitCode run_render(RenderFlags flags) {
  const Stopwatch whole;
  if (flags.output.path.empty())
    flags.output.path = name_without_gz(flags.input).replace_extension(".ppm");
  if (flags.cluster->follower != nullptr) flags.stats.clear();

  const std::jthread gpus_starting =
      start_gpus(flags.options.device, flags.cluster->at_gpus.index, flags.cluster->at_gpus.count);
  Scene scene = Scene::load(flags.input, flags.overrides);
  if (!flags.quiet) print_warnings(scene);
  const double load_seconds = whole.seconds();
  for (const SourceFile& input : description_of(scene).files)
    require_distinct(flags.stats, input.path);
  require_distinct(flags.stats, flags.output.path);
  require_distinct(flags.stats, Checkpoint::path_for(flags.output.path));
  if (!flags.options.preview.empty()) require_distinct(flags.stats, flags.options.preview);
  defer_stop_signals();
  ReportFile stats(flags.stats);
  if (flags.time_limit)
    flags.options.time_limit = TimeLimit{*flags.time_limit, flags.overrides.spp, whole.seconds()};
  const Report report = render_with_progress(std::move(scene), flags);
  const double total_seconds = whole.seconds();

  try {
    stats.save(stats_of(report, load_seconds, total_seconds));
  } catch (const MachineError& error) {
    throw MachineError("{}; the image itself was written", error.what());
  }
  if (!flags.quiet) print_summary(report, flags, total_seconds);
  return ExitCode::success;
}

void add_output_flags(CLI::App& command, RenderFlags& flags) {
  add_path(command, "-o,--output", flags.output.path,
           ".ppm, .png, .pfm, .exr or .tif; - for standard output [the scene's name with .ppm]");
  command.add_flag("--ascii", flags.output.ascii, "Write PPM as text (P3)");
  command.add_flag("--alpha", flags.options.layers.alpha,
                   "A transparent background, in PNG, TIFF or EXR");
  add_parsed(command, "--aov", flags.options.layers, "Extra EXR layers: albedo, normal, depth",
             "some of albedo, normal and depth, between commas",
             [&flags](const std::string& text) { return with_aovs(flags.options.layers, text); })
      ->type_name("NAMES")
      ->trigger_on_parse();
  add_parsed(command, "--crop", flags.options.crop, "Only this window, from the top left",
             "WxH+X+Y, such as 64x48+100+20", parse_crop)
      ->type_name("WxH+X+Y");
  command.add_flag("--denoise", flags.options.denoise, "Remove noise, with Open Image Denoise");
  add_path(command, "--preview", flags.options.preview,
           "A small image of the whole frame, replaced as the render goes");
  add_path(command, "--stats", flags.stats, "Save counts and timings as JSON");
}

void add_timing_flags(CLI::App& command, RenderFlags& flags) {
  add_number(command, "--time-limit", flags.time_limit, 0.001, limits::seconds,
             "As many samples as fit in this wall time, up to --spp if given")
      ->type_name("SECONDS");
  add_number(command, "--noise", flags.options.noise, any_noise.least, any_noise.most,
             "Sample each part until its standard error is under this, up to --spp; try 0.01");
  command.add_flag("--keep-samples", flags.options.keep_samples,
                   "Keep the checkpoint, so that a higher --spp traces only the new samples");
  add_number(command, "--checkpoint-every", flags.output.checkpoint_every, 0.0, limits::seconds,
             "Save OUTPUT.checkpoint, which the same command resumes; 0 for never [60]")
      ->type_name("SECONDS");
  command.add_flag("--restart", flags.output.restart, "Discard the checkpoint");
}

}  // namespace

Command add_render_command(CLI::App& app, const Cluster& cluster) {
  const auto flags = std::make_shared<RenderFlags>();
  flags->cluster = &cluster;
  if (const uint32_t sharers = cluster.at_cores.count; sharers > 1)
    flags->devices.threads =
        std::max(static_cast<uint32_t>(tbb::this_task_arena::max_concurrency()) / sharers, 1U);
  CLI::App& command = *app.add_subcommand("render", "Render a scene to an image");
  command.footer(
      "Examples:\n"
      "  raykiln render scenes/weekend.json -o cover.png\n"
      "  raykiln render protein.pdb -o protein.png --width 8000 --alpha\n"
      "  raykiln render scenes/cornell.json -o box.png --spp 16 --denoise --keep-samples\n"
      "  raykiln render scenes/weekend.json --time-limit 10 --device cpu");
  add_scene(command, flags->input);
  add_output_flags(command, *flags);
  add_timing_flags(command, *flags);
  command
      .add_option("--device", flags->options.device,
                  "auto, cuda (all GPUs), cuda:0,2, cpu or reference [auto]")
      ->type_name("NAME")
      ->take_last();
  command.add_flag("-q,--quiet", flags->quiet, "Print errors only");
  add_overrides(command, flags->overrides);
  flags->devices.add_to(command);
  return {&command, [flags] {
            return with_threads_in_all(flags->devices.threads, [&] { return run_render(*flags); });
          }};
}

}  // namespace raykiln
