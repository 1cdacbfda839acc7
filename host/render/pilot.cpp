#include "host/render/pilot.h"

#include "host/system/stopwatch.h"

namespace raykiln {

double Pilot::run(Film& film, const Round& round,
                  const std::function<void(const FilmSpan&)>& take) const {
  return pool.run(film, round, [&] {
    poll();
    while (const auto taken = film.take_next()) take(taken->span);
  });
}

Cost Pilot::measure(uint32_t row_step, uint32_t spp, std::optional<ImageSpec> file) const {
  const Rect whole = job.window;
  const Size size{whole.width, whole.height / row_step};
  const uint32_t margin = (whole.height - 1 - (size.height - 1) * row_step) / 2;
  Film rows({whole.x, whole.y + margin, size.width, size.height}, row_step);
  std::optional<ImageWriter> writer;
  if (file) {
    file->size = size;
    writer.emplace("/dev/null", *file);
  }
  // As kept samples, the pixels cost their guides and can still be developed for the writer.
  FilmFormat format = job.format;
  format.keeps_samples = format.has_guides();
  double writing = 0;
  const double rendering = run(rows, {job.constants, format, {spp}}, [&](const FilmSpan& span) {
    const Stopwatch watch;
    const FilmSpan pixels = format.keeps_samples ? format.develop(span, format.type) : span;
    if (writer) writer->write(pixels.bytes());
    writing += watch.seconds();
  });
  const Stopwatch watch;
  if (writer) writer->commit();
  const double scale = 1.0 * whole.height / size.height;
  return {scale * rendering / spp, scale * (writing + watch.seconds())};
}

}  // namespace raykiln
