#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "host/file/packing.h"

namespace raykiln {

/// Consecutive pixels of a window, by rows, that all have the same samples. Checkpoints store this
/// layout.
struct PieceHead {
  uint64_t first = 0, pixels = 0;
  uint32_t samples = 0;
  uint32_t is_finished = 0;

  [[nodiscard]] uint64_t end() const { return first + pixels; }
};

/// What is known of those pixels: nothing, each one's `PixelSum` for each pass, or, once finished,
/// the pixels in the output's type. The bytes never change, so copies and parts share them.
class Piece : public PieceHead {
 public:
  Piece() = default;
  explicit Piece(PieceHead head, std::string bytes = {})
      : PieceHead(head),
        owner_(std::make_shared<const std::string>(std::move(bytes))),
        bytes_(*owner_) {}

  /// From its head followed by its bytes.
  static Piece unpacked(std::string_view bytes) {
    const auto head = unpack<PieceHead>(bytes);
    return Piece(head, std::string(bytes));
  }

  [[nodiscard]] std::string_view head() const { return packed<PieceHead>(*this); }
  [[nodiscard]] std::string_view bytes() const { return bytes_; }

  /// Keeps the pixels before `pixel`, and returns the rest.
  Piece split_at(uint64_t pixel) {
    const size_t kept_bytes = bytes_.size() / pixels * (pixel - first);
    Piece rest = *this;
    rest.first = pixel;
    rest.pixels = end() - pixel;
    rest.bytes_.remove_prefix(kept_bytes);
    pixels -= rest.pixels;
    bytes_ = bytes_.substr(0, kept_bytes);
    return rest;
  }

 private:
  std::shared_ptr<const std::string> owner_;
  std::string_view bytes_;
};

}  // namespace raykiln
