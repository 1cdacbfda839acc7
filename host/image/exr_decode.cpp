#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>

#include "host/image/exr.h"
#include "host/input/error.h"
#include "host/input/limits.h"
#include "host/input/text.h"

namespace raykiln {
namespace {

template <class Action>
auto translating_errors(Action action) {
  try {
    return action();
  } catch (const Iex::BaseExc& error) {
    throw InputError("EXR error: {}", excerpt(error.what(), 300));
  }
}

class ExrInput final : public Imf::IStream {
 public:
  explicit ExrInput(ByteSource& source) : Imf::IStream("input"), source_(source) {}

  bool read(char* bytes, int count) override {
    if (source_.left() < static_cast<uint64_t>(count)) throw Iex::InputExc("Early end of file.");
    source_.take(count).copy(bytes, count);
    return source_.left() > 0;
  }
  uint64_t tellg() override { return source_.position(); }
  void seekg(uint64_t position) override { source_.seek(position); }

 private:
  ByteSource& source_;
};

class ExrReader final : public RowReader {
 public:
  explicit ExrReader(ByteSource& source) : stream_(source), exr_(stream_, /*numThreads=*/0) {
    const Imf::ChannelList& channels = exr_.header().channels();
    grey_ = channels.findChannel("R") == nullptr;
    if (grey_ && (channels.findChannel("Y") == nullptr || channels.findChannel("RY") != nullptr)) {
      throw InputError("expected the channels R, G and B, or Y alone");
    }
    const Imath::Box2i window = exr_.header().dataWindow();
    size_ = {static_cast<uint32_t>(window.size().x + 1),
             static_cast<uint32_t>(window.size().y + 1)};
    row_.resize(size_.width);
    attach(grey_ ? "Y" : "R", &row_[0].x, sizeof(Rgb));
    attach("G", &row_[0].y, sizeof(Rgb));
    attach("B", &row_[0].z, sizeof(Rgb));
    exr_.setFrameBuffer(buffer_);
  }

  Channels* keep_other_channels() override {
    const Imf::ChannelList& channels = exr_.header().channels();
    for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
      if (buffer_.findSlice(channel.name()) != nullptr) continue;
      others_.try_emplace(channel.name());
      std::vector<float>& row = other_rows_[channel.name()];
      row.resize(size_.width);
      attach(channel.name(), row.data(), sizeof(float));
    }
    translating_errors([&] { exr_.setFrameBuffer(buffer_); });
    return &others_;
  }

 private:
  void attach(const char* channel, float* row, size_t step) {
    const int left = exr_.header().dataWindow().min.x;
    Imf::Slice slice = Imf::Slice::Make(Imf::FLOAT, row, {left, 0}, size_.width, 1, step);
    slice.yStride = 0;  // Every row lands in the same place.
    buffer_.insert(channel, slice);
  }

  void append_rows(uint32_t first, uint32_t count, Raster& rows) override {
    const int top = exr_.header().dataWindow().min.y;
    for (auto& [name, values] : others_) values.clear();
    for (uint32_t y = first; y < first + count; ++y) {
      translating_errors([&] { exr_.readPixels(top + static_cast<int>(y)); });
      if (grey_) {
        for (Rgb& pixel : row_) pixel = Rgb::all(pixel.x);
      }
      rows.floats.insert(rows.floats.end(), row_.begin(), row_.end());
      for (const auto& [name, row] : other_rows_)
        others_[name].insert(others_[name].end(), row.begin(), row.end());
    }
  }

  ExrInput stream_;
  Imf::InputFile exr_;
  bool grey_;
  std::vector<Rgb> row_;
  Channels other_rows_, others_;
  Imf::FrameBuffer buffer_;
};

}  // namespace

bool is_exr(std::string_view bytes) { return bytes.starts_with("\x76\x2f\x31\x01"); }

std::unique_ptr<RowReader> make_exr_reader(ByteSource& source) {
  Imf::Header::setMaxImageSize(limits::side, limits::side);
  constexpr int largest_tile = 8192;
  Imf::Header::setMaxTileSize(largest_tile, largest_tile);
  return translating_errors([&] { return std::make_unique<ExrReader>(source); });
}

}  // namespace raykiln
