#include "host/image/image_file.h"

#include "host/error.h"
#include "host/file/read_file.h"
#include "host/image/exr.h"
#include "host/image/jpeg.h"
#include "host/image/netpbm.h"
#include "host/image/png.h"
#include "host/image/stb.h"
#include "host/text.h"

namespace raykiln {
namespace {

std::unique_ptr<Encoder> make_encoder(const std::filesystem::path& path,
                                      const Encoder::Target& target, PpmStyle style) {
  const std::string extension =
      OutputFile::is_stream(path) ? ".ppm" : lower_case(path.extension().string());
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

Raster decode_raster(std::string_view bytes) {
  if (is_png(bytes)) return decode_png(bytes);
  if (is_jpeg(bytes)) return decode_jpeg(bytes);
  if (is_netpbm(bytes)) return decode_netpbm(bytes);
  if (is_exr(bytes)) return decode_exr(bytes);
  if (is_for_stb(bytes)) return decode_with_stb(bytes);
  throw InputError("expected a PPM (P3, P6), PNG, JPEG, BMP, TGA, colour PFM, HDR or EXR image");
}

Raster read_raster(const std::filesystem::path& path) {
  const std::string bytes = read_file(path);
  return naming_file(path, [&] { return decode_raster(bytes); });
}

}  // namespace raykiln
