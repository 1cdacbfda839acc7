#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfOutputFile.h>
#include <ImfThreading.h>
#include <tbb/task_arena.h>

#include <mutex>
#include <vector>

#include "host/image/exr.h"
#include "host/image/library_sink.h"

namespace raykiln {
namespace {

class ExrOutput final : public Imf::OStream {
 public:
  explicit ExrOutput(LibrarySink& sink) : Imf::OStream("output"), sink_(sink) {}

  void write(const char* bytes, int count) override {
    sink_.write({bytes, static_cast<size_t>(count)});
  }
  uint64_t tellp() override { return sink_.position(); }
  void seekp(uint64_t position) override { sink_.seek(position); }

 private:
  LibrarySink& sink_;
};

/// In the order of `Layers`.
std::vector<const char*> channel_names(Layers layers) {
  std::vector<const char*> names{"R", "G", "B"};
  if (layers.alpha) names.push_back("A");
  if (layers.albedo) names.insert(names.end(), {"albedo.R", "albedo.G", "albedo.B"});
  if (layers.normal) names.insert(names.end(), {"normal.X", "normal.Y", "normal.Z"});
  if (layers.depth) names.push_back("depth.Z");
  return names;
}

/// OpenEXR has one pool for the process. It is never shrunk, as another file may be using it.
void grow_thread_pool(int threads) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  if (Imf::globalThreadCount() < threads) Imf::setGlobalThreadCount(threads);
}

class ExrEncoder final : public Encoder {
 public:
  ExrEncoder(OutputFile& file, const ImageSpec& spec)
      : Encoder(file, spec),
        sink_(file),
        stream_(sink_),
        exr_(std::make_unique<Imf::OutputFile>(stream_, header(), start_threads())) {
    sink_.flush();
  }

  /// ZIP packs 16 rows together. Wide rows go singly, which bounds each thread's buffers and keeps
  /// a run (44 MB at most) far from overflowing the library's `int`.
  [[nodiscard]] uint32_t rows_per_run() const override {
    constexpr uint32_t zip_rows = 16;
    constexpr size_t largest_run = size_t{512} << 10;
    return zip_rows * spec_.row_bytes() <= largest_run ? zip_rows : 1;
  }

  void write_rows(std::string_view rows) override {
    const auto count = static_cast<int>(rows.size() / spec_.row_bytes());
    Imf::FrameBuffer buffer;
    const char* first = rows.data();
    for (const char* name : channel_names(spec_.layers)) {
      // `Make` finds the slice's origin in 64 bits, however far down the band lies.
      buffer.insert(
          name, Imf::Slice::Make(Imf::FLOAT, first, {0, exr_->currentScanLine()}, spec_.size.width,
                                 count, spec_.pixel_type().bytes(), spec_.row_bytes()));
      first += sizeof(float);
    }
    exr_->setFrameBuffer(buffer);
    exr_->writePixels(count);
    sink_.flush();
  }

  void finish() override {
    exr_.reset();  // The destructor writes the table of offsets.
    sink_.flush();
  }

 private:
  [[nodiscard]] Imf::Header header() const {
    Imf::Header header(static_cast<int>(spec_.size.width), static_cast<int>(spec_.size.height));
    header.compression() = rows_per_run() > 1 ? Imf::ZIP_COMPRESSION : Imf::ZIPS_COMPRESSION;
    header.zipCompressionLevel() = 1;  // Noisy floats gain little from more.
    for (const char* name : channel_names(spec_.layers)) {
      header.channels().insert(name, Imf::Channel(Imf::FLOAT));
    }
    return header;
  }

  /// Returns how many the file should count on. It keeps two runs in hand for each.
  [[nodiscard]] int start_threads() const {
    constexpr size_t worth_threads = size_t{1} << 20;
    if (spec_.size.height * spec_.row_bytes() < worth_threads) return 0;
    const int concurrency = tbb::this_task_arena::max_concurrency();
    if (concurrency == 1) return 0;
    grow_thread_pool(concurrency);
    return std::min(concurrency, static_cast<int>(usual_band_bytes / (2 * run_bytes()) + 1));
  }

  LibrarySink sink_;
  ExrOutput stream_;
  std::unique_ptr<Imf::OutputFile> exr_;
};

}  // namespace

std::unique_ptr<Encoder> make_exr_encoder(OutputFile& file, const ImageSpec& spec) {
  return std::make_unique<ExrEncoder>(file, spec);
}

}  // namespace raykiln
