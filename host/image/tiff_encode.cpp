#include <limits>

#include "host/image/deflate.h"
#include "host/image/encode_runs.h"
#include "host/image/library_sink.h"
#include "host/image/tiff.h"
#include "host/image/tiff_codec.h"
#include "host/input/error.h"

// libtiff compresses on one thread, so it is handed each run of rows as a finished strip.

namespace raykiln {
namespace {

bool could_pass_4_gib(const ImageSpec& spec) {
  const uint64_t raw_bytes = spec.size.height * spec.row_bytes();
  // On pure noise deflate adds under 0.1%, and the table of strips less still.
  return raw_bytes + raw_bytes / 100 > std::numeric_limits<uint32_t>::max();
}

/// TIFF's horizontal predictor: each sample less that of the pixel to its left.
std::string residuals_of(std::string_view rows, size_t row_bytes, size_t pixel_bytes) {
  std::string residuals(rows);
  for (size_t start = 0; start < rows.size(); start += row_bytes) {
    const char* const row = &rows[start];
    char* const out = &residuals[start];
#pragma omp simd
    for (size_t i = pixel_bytes; i < row_bytes; ++i) {
      out[i] = static_cast<char>(row[i] - row[i - pixel_bytes]);
    }
  }
  return residuals;
}

class TiffEncoder final : public Encoder {
 public:
  TiffEncoder(OutputFile& file, const ImageSpec& spec)
      : Encoder(file, spec), sink_(file), codec_(sink_, could_pass_4_gib(spec) ? "w8" : "w") {
    codec_.set_field(TIFFTAG_IMAGEWIDTH, spec.size.width);
    codec_.set_field(TIFFTAG_IMAGELENGTH, spec.size.height);
    codec_.set_field(TIFFTAG_BITSPERSAMPLE, 8);
    codec_.set_field(TIFFTAG_SAMPLESPERPIXEL, spec.layers.channels());
    codec_.set_field(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB);
    codec_.set_field(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    codec_.set_field(TIFFTAG_ROWSPERSTRIP, rows_per_run());
    codec_.set_field(TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    codec_.set_field(TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
    if (spec.layers.alpha) {
      const uint16_t straight = EXTRASAMPLE_UNASSALPHA;
      codec_.set_field(TIFFTAG_EXTRASAMPLES, 1, &straight);
    }
    sink_.flush();
  }

  void write_rows(std::string_view rows) override {
    encode_runs(
        rows, run_bytes(),
        [this](std::string_view run) {
          return deflate_residuals(residuals_of(run, spec_.row_bytes(), spec_.pixel_type().bytes()),
                                   DeflateAs::zlib_stream);
        },
        [this](std::string strip) {
          codec_.require(
              TIFFWriteRawStrip(codec_.get(), next_strip_++, strip.data(), std::ssize(strip)) > 0);
        });
    sink_.flush();
  }

  void finish() override {
    codec_.require(TIFFFlush(codec_.get()) == 1);
    sink_.flush();
  }

 private:
  LibrarySink sink_;
  TiffCodec<LibrarySink, MachineError> codec_;
  uint32_t next_strip_ = 0;
};

}  // namespace

std::unique_ptr<Encoder> make_tiff_encoder(OutputFile& file, const ImageSpec& spec) {
  return std::make_unique<TiffEncoder>(file, spec);
}

}  // namespace raykiln
