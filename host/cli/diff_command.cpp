#include <iostream>

#include "host/cli/command.h"
#include "host/cli/options.h"
#include "host/cli/signals.h"
#include "host/image/compare.h"
#include "host/image/image_file.h"

namespace raykiln {
namespace {

struct DiffOptions {
  std::filesystem::path first, second, heat_map;
  double tolerance = 0;
};

ExitCode run_diff(const DiffOptions& options) {
  require_distinct(options.heat_map, options.first);
  require_distinct(options.heat_map, options.second);
  const Image a = read_image(options.first);
  const Image b = read_image(options.second);
  if (a.size != b.size) {
    throw InputError("{} is {}x{} but {} is {}x{}; expected equal sizes", options.first.string(),
                     a.size.width, a.size.height, options.second.string(), b.size.width,
                     b.size.height);
  }

  const Difference difference = measure_difference(a, b);
  if (!options.heat_map.empty()) {
    defer_stop_signals();
    ImageWriter writer(options.heat_map, a.size, Display{});
    writer.write_rows(heat_map(a, b, difference.largest).pixels);
    writer.commit();
  }
  const std::string place = fmt::format(" at x {}, y {}", difference.largest_at % a.size.width,
                                        difference.largest_at / a.size.width);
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
      "Works on linear values; PPM and PNG are read as sRGB.\n\n"
      "Example:\n"
      "  raykiln diff expected.pfm actual.pfm --tolerance 0.01 -o where.png");
  add_path(command, "a", options->first, "A PPM, PNG or PFM image")->required();
  add_path(command, "b", options->second, "Another of the same size")->required();
  add_path(command, "-o,--output", options->heat_map,
           "Write a heat map; white is the largest error");
  add_number(command, "--tolerance", options->tolerance, 0.0, 1e38,
             "Exit with 1 if the RMSE is larger [0]");
  return {&command, [options] { return run_diff(*options); }};
}

}  // namespace raykiln
