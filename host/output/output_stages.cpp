#include "host/output/output_stages.h"

#include "host/file/source_file.h"

namespace raykiln {

OutputStages::OutputStages(const Destination& destination, const FilmFormat& format, Size size,
                           std::function<void()> poll)
    : destination_(destination), format_(format), size_(size), poll_(std::move(poll)) {
  if (format.is_denoised) bands_.emplace(*destination.denoiser, format, size, poll_);
}

void OutputStages::resume(const Checkpoint::Earlier& earlier, uint32_t samples, uint64_t plan,
                          Film& film) {
  if (!bands_) return;
  denoised_key_ = digest_of(fmt::format("{} {} {}", samples, plan, format_.display.text()));
  const auto found = earlier.denoised.find(denoised_key_);
  if (found == earlier.denoised.end()) return;
  const uint64_t end = bands_->skip_whole_bands(found->second.back().end());
  film.skip_to(bands_->first_needed(), samples);
  for (const FilmSpan& span : found->second) {
    if (span.end() > end) break;
    write(span.loaded());
    poll_();
  }
}

void OutputStages::push(const Film::Taken& taken) {
  const Stopwatch watch;
  FilmSpan span = taken.span.loaded();
  // Pixels on their way to the denoiser are eight times the size of its result, and seldom needed.
  if (destination_.checkpoint != nullptr && !taken.is_saved) {
    unsaved_.push_back(span);
    if (!bands_ || format_.keeps_samples) save_held();
  }
  if (format_.keeps_samples) span = format_.develop(span, format_.finished_type());
  write_seconds_ += watch.seconds();
  if (!bands_) {
    write(span);
    return;
  }
  if (destination_.preview != nullptr) destination_.preview->show(span, format_.finished_type());
  bands_->push(std::move(span), [this](const FilmSpan& denoised) {
    if (destination_.checkpoint != nullptr)
      destination_.checkpoint->add_denoised(denoised_key_, denoised);
    write(denoised);
  });
  while (!unsaved_.empty() && unsaved_.front().end() <= bands_->first_needed())
    unsaved_.pop_front();
}

void OutputStages::write(const FilmSpan& pixels) {
  const Stopwatch watch;
  destination_.write(pixels.bytes());
  written_ = pixels.end();
  if (destination_.preview != nullptr) destination_.preview->show(pixels, format_.type);
  write_seconds_ += watch.seconds();
}

void OutputStages::show_unfinished(const Film& film) {
  if (destination_.preview == nullptr) return;
  for (const FilmSpan& span : film.spans())
    destination_.preview->show(format_.develop(span.loaded(), format_.type), format_.type);
  destination_.preview->write();
}

void OutputStages::save_held() {
  for (; !unsaved_.empty(); unsaved_.pop_front()) destination_.checkpoint->add(unsaved_.front());
}

void OutputStages::commit() {
  const Stopwatch watch;
  if (destination_.preview != nullptr) destination_.preview->write();
  destination_.commit();
  write_seconds_ += watch.seconds();
}

double OutputStages::share_done(double of_film, uint32_t samples) const {
  if (!bands_) return of_film;
  constexpr double samples_per_denoising = 64;  // About what it costs on a CPU.
  return std::lerp(of_film, bands_->share_done(),
                   samples_per_denoising / (samples_per_denoising + samples));
}

}  // namespace raykiln
