#include <iostream>

#include "host/cli/command.h"
#include "host/cli/options.h"
#include "host/cli/signals.h"
#include "host/image/compare.h"
#include "host/image/image_pair.h"
#include "host/image/write_linear.h"
#include "host/input/text.h"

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
  images.for_each_band([&](std::span<const LayerPair> layers) {
    stop_if_asked();
    write_linear(writer, spec, heat_map(layers, white_at));
  });
  writer.commit();
}

/// One for each layer that is visited.
std::vector<Difference> measure_layers(ImagePair& images) {
  std::vector<DifferenceMeter> meters;
  images.for_each_band([&](std::span<const LayerPair> layers) {
    meters.resize(layers.size());
    for (size_t i = 0; i < layers.size(); ++i) meters[i].add(layers[i].a, layers[i].b);
  });
  std::vector<Difference> differences(meters.size());
  std::ranges::transform(meters, differences.begin(), &DifferenceMeter::result);
  return differences;
}

ExitCode run_diff(const DiffOptions& options) {
  require_distinct(options.heat_map, options.first);
  require_distinct(options.heat_map, options.second);
  ImagePair images(options.first, options.second);
  const Size size = images.size();
  std::optional<ImageSpec> heat_map_spec;
  if (!options.heat_map.empty()) heat_map_spec = ImageSpec::for_path(options.heat_map, size);

  const std::vector<Difference> layers = measure_layers(images);
  const Difference worst = std::ranges::max(layers, {}, &Difference::rmse);
  const Difference peak = std::ranges::max(layers, {}, &Difference::largest);
  // The map's scale is known only now, so it takes a second pass.
  if (heat_map_spec) write_heat_map(options.heat_map, *heat_map_spec, images, peak.largest);

  const std::string place =
      fmt::format(" at x {}, y {}", peak.largest_at % size.width, peak.largest_at / size.width);
  std::ostream& out = OutputFile::is_standard_output(options.heat_map) ? std::cerr : std::cout;
  out << fmt::format("RMSE           {:.6g}\nPSNR           {:.2f} dB\nlargest error  {:.6g}{}\n",
                     worst.rmse, worst.psnr(), peak.largest, peak.largest > 0 ? place : "");
  for (size_t i = 0; i < layers.size() && layers.size() > 1; ++i)
    out << fmt::format("  {:<12} {:.6g}\n", excerpt(images.layers()[i]), layers[i].rmse);
  for (const std::string& name : images.unmatched())
    out << fmt::format("  {:<12} is in only one of the files\n", excerpt(name));
  return worst.rmse <= options.tolerance && images.unmatched().empty() ? ExitCode::success
                                                                       : ExitCode::difference;
}

}  // namespace

Command add_diff_command(CLI::App& app) {
  const auto options = std::make_shared<DiffOptions>();
  CLI::App& command = *app.add_subcommand("diff", "Measure the difference between two images");
  command.footer(
      "Works on linear values; integer files are read as sRGB, and colour is multiplied\n"
      "by alpha. Alpha and each further EXR channel are measured too, and the worst counts.\n\n"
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
