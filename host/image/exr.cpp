#include "host/image/exr.h"

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfStdIO.h>

#include "host/error.h"
#include "host/scene/limits.h"
#include "host/text.h"

namespace raykiln {
namespace {

Raster read_rows(Imf::InputFile& file) {
  const Imath::Box2i window = file.header().dataWindow();
  const Imf::ChannelList& channels = file.header().channels();
  const bool grey = channels.findChannel("R") == nullptr;
  if (grey && (channels.findChannel("Y") == nullptr || channels.findChannel("RY") != nullptr)) {
    throw InputError("expected the channels R, G and B, or Y alone");
  }
  Raster raster{
      {static_cast<uint32_t>(window.size().x + 1), static_cast<uint32_t>(window.size().y + 1)}};
  // Grown row by row, so that a header's claim alone allocates nothing.
  std::vector<Rgb> row(raster.size.width);
  Imf::FrameBuffer buffer;
  for (const auto& [name, first] : {std::pair{grey ? "Y" : "R", &row[0].x},
                                    std::pair{"G", &row[0].y}, std::pair{"B", &row[0].z}}) {
    Imf::Slice slice =
        Imf::Slice::Make(Imf::FLOAT, first, {window.min.x, 0}, raster.size.width, 1, sizeof(Rgb));
    slice.yStride = 0;
    buffer.insert(name, slice);
  }
  file.setFrameBuffer(buffer);
  for (int y = window.min.y; y <= window.max.y; ++y) {
    file.readPixels(y);
    for (const Rgb pixel : row) raster.floats.push_back(grey ? Rgb::all(pixel.x) : pixel);
  }
  return raster;
}

}  // namespace

bool is_exr(std::string_view bytes) { return bytes.starts_with("\x76\x2f\x31\x01"); }

Raster decode_exr(std::string_view bytes) {
  Imf::Header::setMaxImageSize(limits::side, limits::side);
  constexpr int largest_tile = 8192;
  Imf::Header::setMaxTileSize(largest_tile, largest_tile);
  try {
    Imf::StdISStream stream;
    stream.str(std::string(bytes));
    Imf::InputFile file(stream);
    return read_rows(file);
  } catch (const Iex::BaseExc& error) {
    throw InputError("EXR error: {}", excerpt(error.what(), 300));
  }
}

}  // namespace raykiln
