#include "host/film/film_format.h"

#include <tbb/parallel_for.h>

namespace raykiln {

FilmSpan FilmFormat::develop(const FilmSpan& records, PixelType to) const {
  const bool is_closed = records.bytes_per_pixel() == closed_layout().bytes();
  const ToneCurve curve = display.curve();
  std::string pixels(records.pixels * to.bytes(), 0);
  tbb::parallel_for(0U, static_cast<uint32_t>(records.pixels),
                    Developer{is_closed ? closed_layout() : layout(), records.samples, to, &curve,
                              records.bytes().data(), pixels.data()});
  return FilmSpan({records.first, records.pixels, records.samples, 1}, std::move(pixels));
}

}  // namespace raykiln
