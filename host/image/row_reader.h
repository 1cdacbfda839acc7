#pragma once

#include <algorithm>
#include <map>
#include <string>

#include "host/image/raster.h"

namespace raykiln {

/// Decodes one image format a few rows at a time. Making and using one throw `InputError`, and
/// memory follows the rows found, never a header's claim alone.
class RowReader {
 public:
  RowReader() = default;
  RowReader(const RowReader&) = delete;
  RowReader& operator=(const RowReader&) = delete;
  virtual ~RowReader() = default;

  [[nodiscard]] Size size() const { return size_; }

  /// Replaces `rows` by the next `count` from the top, or by those left, and reuses its memory.
  void read(uint32_t count, Raster& rows) {
    count = std::min(count, size_.height - next_row_);
    rows.size = {size_.width, count};
    rows.max_value = max_value_;
    rows.integers.clear();
    rows.floats.clear();
    rows.alpha.clear();
    if (count > 0) append_rows(next_row_, count, rows);
    next_row_ += count;
  }

  /// Channels by name, each with one value for every pixel of the rows last read.
  using Channels = std::map<std::string, std::vector<float>>;

  /// From now on, `read` also fills these with the channels other than colour. Null if the format
  /// has no named channels.
  virtual Channels* keep_other_channels() { return nullptr; }

 protected:
  Size size_{};
  uint32_t max_value_ = 0;  ///< As in `Raster`.

 private:
  virtual void append_rows(uint32_t first, uint32_t count, Raster& rows) = 0;

  uint32_t next_row_ = 0;
};

}  // namespace raykiln
