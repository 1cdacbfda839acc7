#pragma once

#include <functional>

#include "host/film/film_format.h"
#include "host/image/image_writer.h"
#include "host/system/stopwatch.h"

namespace raykiln {

/// A small image of a whole frame, in a file that is replaced as the frame's pixels come.
class Preview {
 public:
  /// Throws `InputError` if the file cannot be written. If that happens later, `say` hears of it,
  /// and the render goes on.
  Preview(std::filesystem::path path, Size frame, const FilmFormat& format,
          std::function<void(const std::string&)> say);

  [[nodiscard]] Size size() const { return spec_.size; }

  /// Fills it with a render of the frame that is no larger than itself.
  void show_look(Size size, std::string_view pixels, PixelType type);

  /// The frame's finished pixels, from the top and in order. They replace whole rows. Those on
  /// their way to the denoiser may run ahead of those from it.
  void show(const FilmSpan& pixels, PixelType type);

  void write();

  /// Writes it every two seconds or so, if it has changed.
  void write_if_due();

 private:
  /// Premultiplied, and tone mapped.
  struct Color {
    Rgb color{};
    float alpha = 0;
    float weight = 0;
  };

  [[nodiscard]] Color color_of(const char* pixel, PixelType type) const;

  std::filesystem::path path_;
  Size frame_;
  std::function<void(const std::string&)> say_;
  ToneCurve curve_;
  std::array<float, 256> linear_{};  // Of each byte.
  ImageSpec spec_;
  std::vector<Color> image_;
  std::array<std::vector<Color>, 2> rows_;  // Being summed, after the denoiser and before it.
  bool has_changed_ = false, has_failed_ = false;
  Stopwatch since_written_;
  double seconds_to_write_ = 0;
};

}  // namespace raykiln
