#include "host/image/image_pair.h"

#include <tbb/parallel_invoke.h>

#include "host/error.h"
#include "host/image/image_file.h"

namespace raykiln {

class ImagePair::File {
 public:
  explicit File(const std::filesystem::path& path) : path_(path), source_(path) { open(); }

  [[nodiscard]] Size size() const { return size_; }

  void rewind() {
    if (started_) open();
  }

  /// The pixels last until the next call.
  std::span<const Rgb> read(uint32_t count) {
    started_ = true;
    naming_file(path_, [&] { reader_->read(count, rows_); });
    if (rows_.max_value == 0) return rows_.floats;
    if (linear_values_.size() <= rows_.max_value) linear_values_ = rows_.linear_values({});
    rows_.look_up(linear_values_, pixels_);
    for (size_t i = 0; i < rows_.alpha.size(); ++i) {
      pixels_[i] =
          pixels_[i] * (static_cast<float>(rows_.alpha[i]) / static_cast<float>(rows_.max_value));
    }
    return pixels_;
  }

 private:
  void open() {
    reader_.reset();  // It may hold a whole image.
    reader_ = naming_file(path_, [&] { return make_row_reader(source_); });
    if (started_ && reader_->size() != size_) {
      throw InputError("{}: the file changed while it was open", path_.string());
    }
    size_ = reader_->size();
  }

  std::filesystem::path path_;
  ByteSource source_;
  std::unique_ptr<RowReader> reader_;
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
}

ImagePair::~ImagePair() = default;

Size ImagePair::size() const { return first_->size(); }

void ImagePair::for_each_band(const Visit& visit) {
  constexpr uint32_t band_pixels = 1 << 16;  // Few enough to stay in the cache.
  const uint32_t band_rows = divide_rounding_up(band_pixels, size().width);
  first_->rewind();
  second_->rewind();
  for (uint32_t y = 0; y < size().height; y += band_rows) {
    std::span<const Rgb> a;
    std::span<const Rgb> b;
    tbb::parallel_invoke([&] { a = first_->read(band_rows); },
                         [&] { b = second_->read(band_rows); });
    visit(a, b);
  }
}

}  // namespace raykiln
