#include <algorithm>

#include "host/image/image_writer.h"
#include "host/image/netpbm.h"
#include "host/input/error.h"
#include "host/input/limits.h"
#include "host/input/text.h"

namespace raykiln {
namespace {

ImageFormat format_named_by(const std::filesystem::path& path) {
  using enum ImageFormat;
  if (OutputFile::is_stream(path)) return ppm;
  const std::string given = lower_case(path.extension().string());
  for (const auto& [extension, format] :
       {std::pair{".ppm", ppm}, std::pair{".png", png}, std::pair{".pfm", pfm},
        std::pair{".exr", exr}, std::pair{".tif", tiff}, std::pair{".tiff", tiff}}) {
    if (given == extension) return format;
  }
  throw InputError("{}: expected the extension .ppm, .png, .pfm, .exr or .tif", path.string());
}

}  // namespace

ImageSpec ImageSpec::for_path(const std::filesystem::path& path, Size size, Layers layers,
                              Transfer transfer, bool ascii) {
  OutputFile::refuse_folder(path);
  using enum ImageFormat;
  const ImageFormat format = format_named_by(path);
  const auto refusal = [&](std::string_view reason, std::string_view extensions) {
    return InputError("{}: {}, so expected {}the extension {}", path.string(), reason,
                      OutputFile::is_stream(path) ? "not a stream, which gets PPM, but " : "",
                      extensions);
  };
  if (ascii && format != ppm) throw refusal("--ascii writes PPM", ".ppm");
  if ((layers.albedo || layers.normal || layers.depth) && format != exr) {
    throw refusal("--aov writes EXR layers", ".exr");
  }
  if (layers.alpha && (format == ppm || format == pfm)) {
    throw refusal("--alpha needs a format with transparency", ".png, .exr or .tif");
  }
  // Every format holds every size up to this, which is also where libpng stops.
  if (size.area() == 0 || std::max(size.width, size.height) > limits::side) {
    throw InputError("{}: cannot hold {}x{} pixels; expected sides from 1 to {}", path.string(),
                     size.width, size.height, limits::side);
  }
  return {ascii ? ascii_ppm : format, size, layers, transfer};
}

uint64_t ImageSpec::least_bytes() const {
  using enum ImageFormat;
  return format == ppm || format == ascii_ppm || format == pfm ? least_netpbm_bytes(*this) : 0;
}

}  // namespace raykiln
