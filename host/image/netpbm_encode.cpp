#include <fmt/format.h>

#include <bit>

#include "host/image/encode_runs.h"
#include "host/image/netpbm.h"

namespace raykiln {
namespace {

std::string header_of(const ImageSpec& spec) {
  const auto [width, height] = spec.size;
  if (spec.format == ImageFormat::pfm) {
    return fmt::format("PF\n{} {}\n{}\n", width, height,
                       std::endian::native == std::endian::little ? "-1.0" : "1.0");
  }
  return fmt::format("P{}\n{} {}\n255\n", spec.format == ImageFormat::ppm ? 6 : 3, width, height);
}

class NetpbmEncoder : public Encoder {
 public:
  NetpbmEncoder(OutputFile& file, const ImageSpec& spec) : Encoder(file, spec) {
    file.write(header_of(spec));
  }
};

class PpmEncoder final : public NetpbmEncoder {
 public:
  using NetpbmEncoder::NetpbmEncoder;

  void write_rows(std::string_view rows) override { file_.write(rows); }
};

class AsciiPpmEncoder final : public NetpbmEncoder {
 public:
  using NetpbmEncoder::NetpbmEncoder;

  void write_rows(std::string_view rows) override {
    encode_runs(rows, run_bytes(), to_text, [this](const std::string& text) { file_.write(text); });
  }

 private:
  static std::string to_text(std::string_view bytes) {
    std::string text;
    for (size_t i = 0; i < bytes.size(); ++i) {
      const fmt::format_int digits(static_cast<uint8_t>(bytes[i]));
      text.append(digits.data(), digits.size()).push_back(i % 3 == 2 ? '\n' : ' ');
    }
    return text;
  }
};

class PfmEncoder final : public NetpbmEncoder {
 public:
  using NetpbmEncoder::NetpbmEncoder;

  /// The format stores the bottom row first, so the file fills from its end.
  void write_rows(std::string_view rows) override {
    const size_t row_bytes = spec_.row_bytes();
    flipped_.clear();
    flipped_.reserve(rows.size());
    for (size_t end = rows.size(); end > 0; end -= row_bytes) {
      flipped_ += rows.substr(end - row_bytes, row_bytes);
    }
    offset_ -= rows.size();
    file_.seek(offset_);
    file_.write(flipped_);
  }

 private:
  uint64_t offset_ = least_netpbm_bytes(spec_);
  std::string flipped_;
};

}  // namespace

std::unique_ptr<Encoder> make_ppm_encoder(OutputFile& file, const ImageSpec& spec) {
  return std::make_unique<PpmEncoder>(file, spec);
}

std::unique_ptr<Encoder> make_ascii_ppm_encoder(OutputFile& file, const ImageSpec& spec) {
  return std::make_unique<AsciiPpmEncoder>(file, spec);
}

std::unique_ptr<Encoder> make_pfm_encoder(OutputFile& file, const ImageSpec& spec) {
  return std::make_unique<PfmEncoder>(file, spec);
}

uint64_t least_netpbm_bytes(const ImageSpec& spec) {
  const size_t pixel_bytes = spec.format == ImageFormat::ascii_ppm
                                 ? std::string_view("0 0 0\n").size()
                                 : spec.pixel_type().bytes();
  return header_of(spec).size() + pixel_bytes * spec.size.area();
}

}  // namespace raykiln
