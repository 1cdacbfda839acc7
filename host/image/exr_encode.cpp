#include <libdeflate.h>
#include <openexr.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <vector>

#include "host/image/encode_runs.h"
#include "host/image/exr.h"
#include "host/image/library_sink.h"
#include "host/input/error.h"

// OpenEXR writes the file's structure. Its chunks are compressed here, on the render's own threads
// and with libdeflate, which is nearly three times as fast as the zlib of older OpenEXRs.

namespace raykiln {
namespace {

struct ExrChannel {
  std::string_view name;
  size_t offset;  // In a pixel.
};

/// In the file's order, which is alphabetical.
std::vector<ExrChannel> exr_channels(Layers layers) {
  std::vector<std::string_view> names{"R", "G", "B"};
  if (layers.alpha) names.emplace_back("A");
  if (layers.albedo) names.insert(names.end(), {"albedo.R", "albedo.G", "albedo.B"});
  if (layers.normal) names.insert(names.end(), {"normal.X", "normal.Y", "normal.Z"});
  if (layers.depth) names.emplace_back("depth.Z");
  std::vector<ExrChannel> channels;
  channels.reserve(names.size());
  for (const std::string_view name : names)
    channels.push_back({name, channels.size() * sizeof(float)});
  std::ranges::sort(channels, {}, &ExrChannel::name);
  return channels;
}

/// A ZIP chunk holds the even bytes and then the odd ones, each less the one before. One that this
/// would not shrink is stored as it is.
std::string zipped(std::string chunk) {
  const size_t half = chunk.size() / 2;
  std::string residuals(chunk.size(), 0);
  const char* const in = chunk.data();
  char* const out = residuals.data();
#pragma omp simd
  for (size_t i = 1; i < half; ++i) {
    out[i] = static_cast<char>(in[2 * i] - in[2 * i - 2] + 128);
    out[half + i] = static_cast<char>(in[2 * i + 1] - in[2 * i - 1] + 128);
  }
  out[0] = in[0];
  out[half] = static_cast<char>(in[1] - in[chunk.size() - 2] + 128);
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  std::string deflated(chunk.size() - 1, 0);
  deflated.resize(libdeflate_zlib_compress(compressor.get(), out, residuals.size(), deflated.data(),
                                           deflated.size()));
  return std::move(deflated.empty() ? chunk : deflated);
}

class ExrEncoder final : public Encoder {
 public:
  ExrEncoder(OutputFile& file, const ImageSpec& spec)
      : Encoder(file, spec), channels_(exr_channels(spec.layers)), sink_(file) {
    exr_context_initializer_t settings = EXR_DEFAULT_CONTEXT_INITIALIZER;
    settings.user_data = &sink_;
    settings.write_fn = write_bytes;
    settings.error_handler_fn = [](exr_const_context_t, exr_result_t, const char*) {};
    require(exr_start_write(&context_.handle, "output", EXR_WRITE_FILE_DIRECTLY, &settings));
    int part = 0;
    require(exr_add_part(context_.handle, nullptr, EXR_STORAGE_SCANLINE, &part));
    require(exr_initialize_required_attr_simple(
        context_.handle, part, static_cast<int>(spec.size.width),
        static_cast<int>(spec.size.height),
        rows_per_run() > 1 ? EXR_COMPRESSION_ZIP : EXR_COMPRESSION_ZIPS));
    for (const ExrChannel& channel : channels_) {
      require(exr_add_channel(context_.handle, part, std::string(channel.name).c_str(),
                              EXR_PIXEL_FLOAT, EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1));
    }
    require(exr_write_header(context_.handle));
    sink_.flush();
  }

  /// ZIP packs 16 rows together. Wide rows go singly, which bounds each thread's buffers.
  [[nodiscard]] uint32_t rows_per_run() const override {
    constexpr uint32_t zip_rows = 16;
    constexpr size_t largest_run = size_t{512} << 10;
    return zip_rows * spec_.row_bytes() <= largest_run ? zip_rows : 1;
  }

  void write_rows(std::string_view rows) override {
    encode_runs(
        rows, run_bytes(), [this](std::string_view run) { return zipped(by_channels(run)); },
        [this](const std::string& chunk) {
          require(
              exr_write_scanline_chunk(context_.handle, 0, next_row_, chunk.data(), chunk.size()));
          next_row_ += static_cast<int>(rows_per_run());
        });
    sink_.flush();
  }

  void finish() override {
    require(exr_finish(&context_.handle));
    sink_.flush();
  }

 private:
  struct Context {
    exr_context_t handle = nullptr;

    Context() = default;
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context() { exr_finish(&handle); }
  };

  static int64_t write_bytes(exr_const_context_t /*context*/, void* sink, const void* bytes,
                             uint64_t count, uint64_t offset,
                             exr_stream_error_func_ptr_t /*report*/) {
    static_cast<LibrarySink*>(sink)->seek(offset);
    static_cast<LibrarySink*>(sink)->write({static_cast<const char*>(bytes), count});
    return static_cast<int64_t>(count);
  }

  static void require(exr_result_t result) {
    if (result != EXR_ERR_SUCCESS)
      throw MachineError("OpenEXR: {}", exr_get_default_error_message(result));
  }

  /// Each row as one channel after another.
  [[nodiscard]] std::string by_channels(std::string_view rows) const {
    const size_t pixel_bytes = spec_.pixel_type().bytes();
    const size_t row_bytes = spec_.row_bytes();
    std::string chunk(rows.size(), 0);
    char* out = chunk.data();
    for (; !rows.empty(); rows.remove_prefix(row_bytes)) {
      for (const ExrChannel& channel : channels_) {
        for (size_t i = channel.offset; i < row_bytes; i += pixel_bytes, out += sizeof(float))
          std::memcpy(out, &rows[i], sizeof(float));
      }
    }
    return chunk;
  }

  std::vector<ExrChannel> channels_;
  LibrarySink sink_;
  Context context_;
  int next_row_ = 0;
};

}  // namespace

std::unique_ptr<Encoder> make_exr_encoder(OutputFile& file, const ImageSpec& spec) {
  return std::make_unique<ExrEncoder>(file, spec);
}

}  // namespace raykiln
