#include "host/image/image_pair.h"

#include <tbb/parallel_invoke.h>

#include "host/image/image_file.h"
#include "host/input/error.h"

namespace raykiln {

class ImagePair::File {
 public:
  explicit File(const std::filesystem::path& path) : path_(path), source_(path) { open(); }

  [[nodiscard]] Size size() const { return size_; }

  void rewind() {
    if (started_) open();
  }

  /// Null if the format has no named channels.
  [[nodiscard]] const RowReader::Channels* channels() const { return channels_; }

  /// Returns the colours, which last until the next call.
  std::span<const Rgb> read(uint32_t count) {
    started_ = true;
    naming_file(path_, [&] { reader_->read(count, rows_); });
    if (rows_.max_value == 0) return rows_.floats;
    if (linear_values_.size() <= rows_.max_value) linear_values_ = rows_.linear_values({});
    rows_.look_up(linear_values_, pixels_);
    for (size_t i = 0; i < rows_.alpha.size(); ++i) pixels_[i] = pixels_[i] * opacity(i);
    return pixels_;
  }

  [[nodiscard]] bool has_alpha() const { return !rows_.alpha.empty() || has("A"); }

  [[nodiscard]] bool has(const std::string& channel) const {
    return channels_ != nullptr && channels_->contains(channel);
  }

  /// One channel of the rows last read. Only alpha may be missing.
  [[nodiscard]] std::vector<Rgb> as_grey(const std::string& channel) const {
    std::vector<Rgb> greys(rows_.size.area(), Rgb::all(1));
    if (has(channel)) {
      std::ranges::transform(channels_->at(channel), greys.begin(), Rgb::all);
    } else {
      for (size_t i = 0; i < rows_.alpha.size(); ++i) greys[i] = Rgb::all(opacity(i));
    }
    return greys;
  }

 private:
  [[nodiscard]] float opacity(size_t pixel) const {
    return static_cast<float>(rows_.alpha[pixel]) / static_cast<float>(rows_.max_value);
  }

  void open() {
    reader_.reset();  // It may hold a whole image.
    reader_ = naming_file(path_, [&] { return make_row_reader(source_); });
    if (started_ && reader_->size() != size_) {
      throw InputError("{}: the file changed while it was open", path_.string());
    }
    size_ = reader_->size();
    channels_ = naming_file(path_, [&] { return reader_->keep_other_channels(); });
  }

  std::filesystem::path path_;
  ByteSource source_;
  std::unique_ptr<RowReader> reader_;
  const RowReader::Channels* channels_ = nullptr;
  Size size_{};
  bool started_ = false;
  Raster rows_{};
  std::vector<float> linear_values_;
  std::vector<Rgb> pixels_;
};

ImagePair::ImagePair(const std::filesystem::path& first, const std::filesystem::path& second)
    : first_(std::make_unique<File>(first)), second_(std::make_unique<File>(second)) {
  const Size a = first_->size();
  const Size b = second_->size();
  if (a != b) {
    throw InputError("{} is {}x{} but {} is {}x{}; expected equal sizes", first.string(), a.width,
                     a.height, second.string(), b.width, b.height);
  }
  if (first_->channels() == nullptr || second_->channels() == nullptr) return;
  RowReader::Channels all = *first_->channels();
  all.insert(second_->channels()->begin(), second_->channels()->end());
  all.erase("A");
  for (const auto& [name, values] : all)
    (first_->has(name) && second_->has(name) ? layers_ : unmatched_).push_back(name);
}

ImagePair::~ImagePair() = default;

Size ImagePair::size() const { return first_->size(); }

void ImagePair::for_each_band(const Visit& visit) {
  constexpr uint32_t band_pixels = 1 << 16;  // Few enough to stay in the cache.
  const uint32_t band_rows = divide_rounding_up(band_pixels, size().width);
  first_->rewind();
  second_->rewind();
  for (uint32_t y = 0; y < size().height; y += band_rows) {
    std::vector<LayerPair> pairs(1);
    tbb::parallel_invoke([&] { pairs[0].a = first_->read(band_rows); },
                         [&] { pairs[0].b = second_->read(band_rows); });
    std::vector<std::array<std::vector<Rgb>, 2>> greys(layers_.size());
    const bool is_plain = layers_.size() == 2 && !first_->has_alpha() && !second_->has_alpha();
    for (size_t i = 1; i < layers_.size() && !is_plain; ++i) {
      const std::string channel = i == 1 ? "A" : layers_[i];
      auto& [a, b] = greys[i] = {first_->as_grey(channel), second_->as_grey(channel)};
      // Other renderers write an infinite depth where nothing is seen.
      for (size_t at = 0; at < a.size(); ++at) {
        if (a[at] == b[at]) a[at] = b[at] = {};
      }
      pairs.push_back({a, b});
    }
    visit(pairs);
  }
}

}  // namespace raykiln
