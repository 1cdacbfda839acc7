#include <fmt/format.h>

#include <bit>

#include "host/image/netpbm.h"

namespace raykiln {
namespace {

/// Returns the header's length.
size_t write_header(const Encoder::Target& target, std::string_view magic, std::string_view range,
                    uint64_t least_bytes_per_pixel) {
  const std::string header =
      fmt::format("{}\n{} {}\n{}\n", magic, target.size.width, target.size.height, range);
  target.file.require_space(header.size() + least_bytes_per_pixel * target.size.area());
  target.file.write(header);
  return header.size();
}

class PpmEncoder final : public Encoder {
 public:
  explicit PpmEncoder(const Target& target) : target_(target) {
    write_header(target, "P6", "255", 3);
  }

  void write_rows(std::span<const Rgb> pixels) override {
    target_.file.write(to_bytes(pixels, target_.display));
  }

 private:
  Target target_;
};

class AsciiPpmEncoder final : public Encoder {
 public:
  explicit AsciiPpmEncoder(const Target& target) : target_(target) {
    write_header(target, "P3", "255", std::string_view("0 0 0\n").size());
  }

  void write_rows(std::span<const Rgb> pixels) override {
    const std::string bytes = to_bytes(pixels, target_.display);
    std::string text;
    for (size_t i = 0; i < bytes.size(); ++i) {
      const fmt::format_int digits(static_cast<uint8_t>(bytes[i]));
      text.append(digits.data(), digits.size()).push_back(i % 3 == 2 ? '\n' : ' ');
    }
    target_.file.write(text);
  }

 private:
  Target target_;
};

class PfmEncoder final : public Encoder {
 public:
  explicit PfmEncoder(const Target& target)
      : target_(target),
        offset_(write_header(target, "PF",
                             std::endian::native == std::endian::little ? "-1.0" : "1.0",
                             sizeof(Rgb)) +
                sizeof(Rgb) * target.size.area()) {}

  /// The format stores the bottom row first, so the file fills from its end.
  void write_rows(std::span<const Rgb> pixels) override {
    const size_t width = target_.size.width;
    std::string bytes;
    bytes.reserve(pixels.size_bytes());
    for (size_t end = pixels.size(); end > 0; end -= width) {
      bytes.append(reinterpret_cast<const char*>(&pixels[end - width]), width * sizeof(Rgb));
    }
    offset_ -= bytes.size();
    target_.file.seek(offset_);
    target_.file.write(bytes);
  }

 private:
  Target target_;
  uint64_t offset_;
};

}  // namespace

std::unique_ptr<Encoder> make_ppm_encoder(const Encoder::Target& target) {
  return std::make_unique<PpmEncoder>(target);
}

std::unique_ptr<Encoder> make_ascii_ppm_encoder(const Encoder::Target& target) {
  return std::make_unique<AsciiPpmEncoder>(target);
}

std::unique_ptr<Encoder> make_pfm_encoder(const Encoder::Target& target) {
  return std::make_unique<PfmEncoder>(target);
}

}  // namespace raykiln
