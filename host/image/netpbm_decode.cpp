#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>

#include "host/error.h"
#include "host/image/netpbm.h"
#include "host/scene/limits.h"

namespace raykiln {
namespace {

/// Reads the numbers of a header or an ASCII raster, between which blanks and comments may stand.
class Tokens {
 public:
  explicit Tokens(std::string_view text) : rest_(text) {}

  template <class Number>
  Number next(std::string_view what, Number least, Number most) {
    while (!rest_.empty() && (is_blank(rest_[0]) || rest_[0] == '#')) {
      rest_.remove_prefix(rest_[0] == '#' ? std::min(rest_.find_first_of("\r\n"), rest_.size())
                                          : 1);
    }
    if (rest_.empty()) throw InputError("the file is cut short: expected {}", what);
    Number value{};
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    rest_.remove_prefix(static_cast<size_t>(end - rest_.data()));
    const bool whole_token = rest_.empty() || is_blank(rest_[0]) || rest_[0] == '#';
    if (error != std::errc() || !whole_token || !(value >= least && value <= most)) {
      throw InputError("expected {} from {} to {}", what, least, most);
    }
    return value;
  }

  /// Checks a header's claim before anything is allocated for it.
  void require(uint64_t bytes) const {
    if (rest_.size() < bytes) {
      throw InputError("the file is cut short: {} bytes follow its header, which needs {}",
                       rest_.size(), bytes);
    }
  }

  /// The binary raster, which follows one blank or, from a Windows program, CR LF.
  [[nodiscard]] std::string_view raster(uint64_t bytes) const {
    require(bytes + 1);
    return rest_.substr(rest_.starts_with("\r\n") && rest_.size() == bytes + 2 ? 2 : 1, bytes);
  }

 private:
  static bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

  std::string_view rest_;
};

std::vector<Rgb> decode_floats(Tokens& tokens, Size size) {
  const bool little_endian = tokens.next("a scale", -1e38F, 1e38F) < 0;
  const std::string_view raster = tokens.raster(sizeof(Rgb) * size.area());
  const char* source = raster.data();
  const auto next = [&] {
    uint32_t bits = 0;
    std::memcpy(&bits, std::exchange(source, source + sizeof bits), sizeof bits);
    const bool native = little_endian == (std::endian::native == std::endian::little);
    return std::bit_cast<float>(native ? bits : __builtin_bswap32(bits));
  };
  std::vector<Rgb> pixels(size.area());
  for (size_t y = size.height; y-- > 0;) {
    for (size_t x = 0; x < size.width; ++x) pixels[y * size.width + x] = {next(), next(), next()};
  }
  return pixels;
}

}  // namespace

bool is_netpbm(std::string_view bytes) {
  return bytes.starts_with("P3") || bytes.starts_with("P6") || bytes.starts_with("PF");
}

Raster decode_netpbm(std::string_view bytes) {
  Tokens tokens(bytes.substr(2));
  const Size size{tokens.next("a width", 1U, limits::side),
                  tokens.next("a height", 1U, limits::side)};
  if (bytes.starts_with("PF")) return {size, 0, {}, decode_floats(tokens, size)};

  const uint32_t max_value = tokens.next("a maximum value", 1U, 65535U);
  if (bytes.starts_with("P6")) {
    return Raster::from_bytes(size, max_value,
                              tokens.raster((max_value > 255 ? 6 : 3) * size.area()));
  }
  tokens.require(std::string_view(" 0 0 0").size() * size.area());
  Raster raster{size, max_value, std::vector<uint16_t>(3 * size.area())};
  for (uint16_t& sample : raster.integers)
    sample = static_cast<uint16_t>(tokens.next("a sample", 0U, max_value));
  return raster;
}

}  // namespace raykiln
