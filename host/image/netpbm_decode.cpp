#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <utility>

#include "host/image/netpbm.h"
#include "host/input/error.h"
#include "host/input/limits.h"

namespace raykiln {
namespace {

/// Reads the numbers of a header or an ASCII raster, between which blanks and comments may stand.
class Tokens {
 public:
  explicit Tokens(ByteSource& source) : source_(source) {}

  template <class Number>
  Number next(std::string_view what, Number least, Number most) {
    skip_blanks_and_comments();
    const std::string_view word = take_word();
    if (word.empty()) throw InputError("the file is cut short: expected {}", what);
    Number value{};
    const char* const end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(word.data(), end, value);
    if (error != std::errc() || stop != end || !(value >= least && value <= most)) {
      throw InputError("expected {} from {} to {}", what, least, most);
    }
    return value;
  }

 private:
  static bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

  void skip_blanks_and_comments() {
    for (bool in_comment = false; source_.left() > 0; source_.skip(1)) {
      const char c = source_.peek(1)[0];
      in_comment = c == '#' || (in_comment && c != '\r' && c != '\n');
      if (!in_comment && !is_blank(c)) return;
    }
  }

  std::string_view take_word() {
    for (size_t reach = 16;; reach *= 2) {
      const std::string_view text = source_.peek(reach);
      const size_t length =
          std::ranges::find_if(text, [](char c) { return is_blank(c) || c == '#'; }) - text.begin();
      if (length < reach) return source_.take(length);
    }
  }

  ByteSource& source_;
};

class NetpbmReader : public RowReader {
 protected:
  explicit NetpbmReader(ByteSource& source) : source_(source), tokens_(source) {
    size_ = {tokens_.next("a width", 1U, limits::side), tokens_.next("a height", 1U, limits::side)};
  }

  void read_max_value() { max_value_ = tokens_.next("a maximum value", 1U, 65535U); }

  /// Checks the header's claim before anything is allocated for it.
  void require(uint64_t bytes) const {
    if (source_.left() < bytes) {
      throw InputError("the file is cut short: {} bytes follow its header, which needs {}",
                       source_.left(), bytes);
    }
  }

  /// A binary raster follows one blank or, from a Windows program, CR LF.
  void move_to_raster(uint64_t bytes) {
    require(bytes + 1);
    source_.skip(source_.peek(2) == "\r\n" && source_.left() == bytes + 2 ? 2 : 1);
  }

  ByteSource& source_;
  Tokens tokens_;
};

class PpmReader final : public NetpbmReader {
 public:
  explicit PpmReader(ByteSource& source) : NetpbmReader(source) {
    read_max_value();
    move_to_raster(size_.height * row_bytes());
  }

 private:
  [[nodiscard]] uint64_t row_bytes() const {
    return uint64_t{size_.width} * (max_value_ > 255 ? 6 : 3);
  }

  void append_rows(uint32_t /*first*/, uint32_t count, Raster& rows) override {
    rows.append_samples(source_.take(count * row_bytes()));
  }
};

class AsciiPpmReader final : public NetpbmReader {
 public:
  explicit AsciiPpmReader(ByteSource& source) : NetpbmReader(source) {
    read_max_value();
    require(std::string_view(" 0 0 0").size() * size_.area());
  }

 private:
  void append_rows(uint32_t /*first*/, uint32_t /*count*/, Raster& rows) override {
    rows.integers.resize(3 * rows.size.area());
    for (uint16_t& sample : rows.integers)
      sample = static_cast<uint16_t>(tokens_.next("a sample", 0U, max_value_));
  }
};

class PfmReader final : public NetpbmReader {
 public:
  explicit PfmReader(ByteSource& source) : NetpbmReader(source) {
    const bool little_endian = tokens_.next("a scale", -1e38F, 1e38F) < 0;
    native_ = little_endian == (std::endian::native == std::endian::little);
    move_to_raster(sizeof(Rgb) * size_.area());
    raster_start_ = source.position();
  }

 private:
  /// The format stores the bottom row first.
  void append_rows(uint32_t first, uint32_t count, Raster& rows) override {
    const size_t width = size_.width;
    source_.seek(raster_start_ + sizeof(Rgb) * width * (size_.height - first - count));
    const char* bytes = source_.take(sizeof(Rgb) * width * count).data();
    const auto next = [&] {
      uint32_t bits = 0;
      std::memcpy(&bits, std::exchange(bytes, bytes + sizeof bits), sizeof bits);
      return std::bit_cast<float>(native_ ? bits : __builtin_bswap32(bits));
    };
    rows.floats.resize(rows.size.area());
    for (size_t y = count; y-- > 0;) {
      for (size_t x = 0; x < width; ++x) rows.floats[y * width + x] = {next(), next(), next()};
    }
  }

  bool native_;
  uint64_t raster_start_;
};

}  // namespace

bool is_netpbm(std::string_view bytes) {
  return bytes.starts_with("P3") || bytes.starts_with("P6") || bytes.starts_with("PF");
}

std::unique_ptr<RowReader> make_netpbm_reader(ByteSource& source) {
  const std::string_view magic = source.take(2);
  if (magic == "PF") return std::make_unique<PfmReader>(source);
  if (magic == "P6") return std::make_unique<PpmReader>(source);
  return std::make_unique<AsciiPpmReader>(source);
}

}  // namespace raykiln
