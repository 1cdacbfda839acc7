#include "host/file/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

#include <memory>

#include "host/input/error.h"
#include "host/input/text.h"

namespace raykiln {

std::string gunzipped(std::string bytes) {
  constexpr std::string_view magic = "\x1f\x8b\x08";
  if (!bytes.starts_with(magic)) return bytes;
  z_stream stream{};
  if (inflateInit2(&stream, 16 + MAX_WBITS) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> owner(&stream, inflateEnd);

  constexpr size_t chunk = 1 << 18;
  std::string unpacked;
  for (std::string_view rest = bytes;;) {
    unpacked.resize(unpacked.size() + chunk);
    const std::string_view input = rest.substr(0, chunk);
    stream.next_in = reinterpret_cast<const Bytef*>(input.data());
    stream.avail_in = static_cast<uInt>(input.size());
    stream.next_out = reinterpret_cast<Bytef*>(&unpacked[unpacked.size() - chunk]);
    stream.avail_out = chunk;
    const int status = inflate(&stream, Z_NO_FLUSH);
    rest.remove_prefix(input.size() - stream.avail_in);
    unpacked.resize(unpacked.size() - stream.avail_out);
    if (status == Z_OK) continue;
    if (status != Z_STREAM_END) {
      throw InputError("gzip error: {}",
                       stream.msg != nullptr ? stream.msg : "the file is cut short");
    }
    // Appending to a file, as bgzip and simulations do, adds a stream.
    if (rest.find_first_not_of('\0') == std::string_view::npos) return unpacked;
    inflateReset(&stream);
  }
}

std::filesystem::path name_without_gz(const std::filesystem::path& path) {
  return lower_case(path.extension().string()) == ".gz" ? path.stem() : path.filename();
}

}  // namespace raykiln
