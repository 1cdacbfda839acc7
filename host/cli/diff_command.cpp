#include <iostream>

#include "host/cli/command.h"
#include "host/cli/options.h"
#include "host/cli/signals.h"
#include "host/image/compare.h"
#include "host/image/image_pair.h"
#include "host/image/write_linear.h"

namespace raykiln {
namespace {

struct DiffOptions {
  std::filesystem::path first, second, heat_map;
  double tolerance = 0;
};

void write_heat_map(const std::filesystem::path& path, const ImageSpec& spec, ImagePair& images,
                    double white_at) {
  defer_stop_signals();
  ImageWriter writer(path, spec);
  images.for_each_band([&](std::span<const Rgb> a, std::span<const Rgb> b) {
    stop_if_asked();
    write_linear(writer, spec, heat_map(a, b, white_at));
  });
  writer.commit();
}

ExitCode run_diff(const DiffOptions& options) {
  require_distinct(options.heat_map, options.first);
  require_distinct(options.heat_map, options.second);
  ImagePair images(options.first, options.second);
  const Size size = images.size();
  std::optional<ImageSpec> heat_map_spec;
  if (!options.heat_map.empty()) heat_map_spec = ImageSpec::for_path(options.heat_map, size);

  DifferenceMeter meter;
  images.for_each_band([&](std::span<const Rgb> a, std::span<const Rgb> b) { meter.add(a, b); });
  const Difference difference = meter.result();
  // The map's scale is known only now, so it takes a second pass.
  if (heat_map_spec) write_heat_map(options.heat_map, *heat_map_spec, images, difference.largest);

  const std::string place = fmt::format(" at x {}, y {}", difference.largest_at % size.width,
                                        difference.largest_at / size.width);
  (OutputFile::is_standard_output(options.heat_map) ? std::cerr : std::cout) << fmt::format(
      "RMSE           {:.6g}\nPSNR           {:.2f} dB\nlargest error  {:.6g}{}\n", difference.rmse,
      difference.psnr(), difference.largest, difference.largest > 0 ? place : "");
  return difference.rmse <= options.tolerance ? ExitCode::success : ExitCode::difference;
}

}  // namespace

Command add_diff_command(CLI::App& app) {
  const auto options = std::make_shared<DiffOptions>();
  CLI::App& command = *app.add_subcommand("diff", "Measure the difference between two images");
  command.footer(
      "Works on linear values; integer files are read as sRGB, and colour is multiplied\n"
      "by alpha.\n\n"
      "Example:\n"
      "  raykiln diff expected.pfm actual.pfm --tolerance 0.01 -o where.png");
  add_path(command, "a", options->first, "A PPM, PNG, PFM, EXR or TIFF image")->required();
  add_path(command, "b", options->second, "Another of the same size")->required();
  add_path(command, "-o,--output", options->heat_map,
           "Write a heat map; white is the largest error");
  add_number(command, "--tolerance", options->tolerance, 0.0, 1e38,
             "Exit with 1 if the RMSE is larger [0]");
  return {&command, [options] { return run_diff(*options); }};
}

}  // namespace raykiln
