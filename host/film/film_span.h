#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "host/file/journal.h"
#include "host/file/packing.h"

namespace raykiln {

/// Consecutive pixels of a window, by rows. Checkpoints store this layout.
struct SpanHead {
  uint64_t first = 0, pixels = 0;
  uint32_t samples = 0;  ///< Each pixel has these, or else all that its `SampleMap` asks for.
  uint32_t is_finished = 0;

  [[nodiscard]] uint64_t end() const { return first + pixels; }
};

/// What is known of those pixels: nothing, their records, or the finished pixels. The bytes never
/// change, so copies and parts share them. They may lie in a checkpoint until they are needed.
class FilmSpan : public SpanHead {
 public:
  FilmSpan() = default;
  explicit FilmSpan(SpanHead head, std::string bytes = {})
      : SpanHead(head),
        size_(bytes.size()),
        memory_(std::make_shared<const std::string>(std::move(bytes))) {}

  /// Its bytes end the record that `journal` has just read.
  FilmSpan(SpanHead head, std::shared_ptr<JournalReader> journal, size_t size)
      : SpanHead(head),
        offset_(journal->sound_bytes() - size),
        size_(size),
        journal_(std::move(journal)) {}

  /// From its head followed by its bytes.
  static FilmSpan unpacked(std::string_view bytes) {
    const auto head = unpack<SpanHead>(bytes);
    return FilmSpan(head, std::string(bytes));
  }

  [[nodiscard]] FilmSpan loaded() const {
    return journal_ ? FilmSpan(*this, journal_->read_at(offset_, size_)) : *this;
  }

  [[nodiscard]] std::string_view head() const { return packed<SpanHead>(*this); }
  [[nodiscard]] size_t bytes_per_pixel() const { return size_ / pixels; }

  /// Once it is loaded.
  [[nodiscard]] std::string_view bytes() const {
    return std::string_view(*memory_).substr(offset_, size_);
  }

  /// Keeps the pixels before `pixel`, and returns the rest.
  FilmSpan split_at(uint64_t pixel) {
    const size_t kept_bytes = bytes_per_pixel() * (pixel - first);
    FilmSpan rest = *this;
    rest.first = pixel;
    rest.pixels = end() - pixel;
    rest.offset_ += kept_bytes;
    rest.size_ -= kept_bytes;
    pixels -= rest.pixels;
    size_ = kept_bytes;
    return rest;
  }

 private:
  uint64_t offset_ = 0;
  size_t size_ = 0;
  std::shared_ptr<const std::string> memory_;
  std::shared_ptr<JournalReader> journal_;
};

}  // namespace raykiln
