#include "host/image/deflate.h"

#define ZLIB_CONST
#include <zlib.h>

#include <memory>
#include <new>

#include "host/input/error.h"

namespace raykiln {

std::string deflate_residuals(std::string_view residuals, DeflateAs form) {
  const bool whole = form == DeflateAs::zlib_stream;
  constexpr int memory_level = 8;  // zlib's default.
  z_stream stream{};
  // Noise leaves deflate's slow search for repeats next to nothing to find, hence Z_RLE.
  if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, whole ? MAX_WBITS : -MAX_WBITS, memory_level,
                   Z_RLE) != Z_OK) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<z_stream, decltype(&deflateEnd)> owner(&stream, deflateEnd);

  constexpr size_t flush_marker_bytes = 16;
  std::string deflated(deflateBound(&stream, residuals.size()) + flush_marker_bytes, 0);
  stream.next_in = reinterpret_cast<const Bytef*>(residuals.data());
  stream.avail_in = static_cast<uInt>(residuals.size());
  stream.next_out = reinterpret_cast<Bytef*>(deflated.data());
  stream.avail_out = static_cast<uInt>(deflated.size());
  if (deflate(&stream, whole ? Z_FINISH : Z_SYNC_FLUSH) < 0 || stream.avail_out == 0) {
    throw MachineError("zlib cannot compress {} bytes", residuals.size());
  }
  deflated.resize(stream.total_out);
  return deflated;
}

}  // namespace raykiln
