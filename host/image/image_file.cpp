#include "host/image/image_file.h"

#include <algorithm>
#include <cctype>

#include "host/error.h"
#include "host/file/read_file.h"
#include "host/image/jpeg.h"
#include "host/image/netpbm.h"
#include "host/image/png.h"

namespace raykiln {
namespace {

std::unique_ptr<Encoder> make_encoder(const std::filesystem::path& path,
                                      const Encoder::Target& target, PpmStyle style) {
  std::string extension = OutputFile::is_stream(path) ? ".ppm" : path.extension().string();
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  if (style == PpmStyle::ascii) {
    if (extension == ".ppm") return make_ascii_ppm_encoder(target);
    throw InputError("{}: --ascii writes PPM, so expected the extension .ppm", path.string());
  }
  if (extension == ".ppm") return make_ppm_encoder(target);
  if (extension == ".png") return make_png_encoder(target);
  if (extension == ".pfm") return make_pfm_encoder(target);
  throw InputError("{}: expected the extension .ppm, .png or .pfm", path.string());
}

}  // namespace

ImageWriter::ImageWriter(const std::filesystem::path& path, Size size, const Display& display,
                         PpmStyle style)
    : file_(path), encoder_(make_encoder(path, {file_, size, display}, style)) {}

void ImageWriter::commit() {
  encoder_->finish();
  file_.commit();
}

Raster read_raster(const std::filesystem::path& path) {
  const std::string bytes = read_file(path);
  try {
    if (is_png(bytes)) return decode_png(bytes);
    if (is_jpeg(bytes)) return decode_jpeg(bytes);
    if (is_netpbm(bytes)) return decode_netpbm(bytes);
    throw InputError("expected a PPM (P3, P6), PNG, JPEG or colour PFM image");
  } catch (const InputError& error) {
    throw InputError("{}: {}", path.string(), error.what());
  }
}

}  // namespace raykiln
