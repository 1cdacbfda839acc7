#include "host/image/image_writer.h"

#include <stdexcept>

#include "host/image/exr.h"
#include "host/image/netpbm.h"
#include "host/image/png.h"
#include "host/image/tiff.h"

namespace raykiln {
namespace {

std::unique_ptr<Encoder> make_encoder(OutputFile& file, const ImageSpec& spec) {
  file.require_space(spec.least_bytes());
  switch (spec.format) {
    case ImageFormat::ppm:
      return make_ppm_encoder(file, spec);
    case ImageFormat::ascii_ppm:
      return make_ascii_ppm_encoder(file, spec);
    case ImageFormat::png:
      return make_png_encoder(file, spec);
    case ImageFormat::pfm:
      return make_pfm_encoder(file, spec);
    case ImageFormat::exr:
      return make_exr_encoder(file, spec);
    case ImageFormat::tiff:
      return make_tiff_encoder(file, spec);
  }
  throw std::logic_error("no such image format");
}

size_t bytes_per_band(const ImageSpec& spec, size_t rows, size_t rows_per_run) {
  if (rows == 0) rows = divide_rounding_up(Encoder::usual_band_bytes, spec.row_bytes());
  rows = divide_rounding_up(rows, rows_per_run) * rows_per_run;
  return std::min<size_t>(rows, spec.size.height) * spec.row_bytes();
}

}  // namespace

ImageWriter::ImageWriter(const std::filesystem::path& path, const ImageSpec& spec,
                         uint32_t band_rows)
    : file_(path),
      encoder_(make_encoder(file_, spec)),
      band_bytes_(bytes_per_band(spec, band_rows, encoder_->rows_per_run())),
      bytes_to_come_(spec.size.height * spec.row_bytes()) {}

ImageWriter::~ImageWriter() = default;

void ImageWriter::write(std::string_view pixels) {
  if (pixels.size() > bytes_to_come_) throw std::logic_error("more pixels than the image holds");
  while (!pixels.empty()) {
    const std::string_view part = pixels.substr(0, band_bytes_ - band_.size());
    const bool ends_band =
        band_.size() + part.size() == band_bytes_ || part.size() == bytes_to_come_;
    if (ends_band && band_.empty()) {
      encoder_->write_rows(part);
    } else {
      band_.reserve(band_bytes_);
      band_ += part;
      if (ends_band) {
        encoder_->write_rows(band_);
        band_.clear();
      }
    }
    pixels.remove_prefix(part.size());
    bytes_to_come_ -= part.size();
  }
}

void ImageWriter::commit() {
  if (bytes_to_come_ > 0) throw std::logic_error("the image lacks some of its pixels");
  encoder_->finish();
  file_.commit();
}

}  // namespace raykiln
