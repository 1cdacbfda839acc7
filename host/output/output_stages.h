#pragma once

#include "host/film/checkpoint.h"
#include "host/output/band_denoiser.h"
#include "host/output/preview.h"

namespace raykiln {

/// Where a render's pixels and samples go.
struct Destination {
  /// Takes the next finished pixels, by rows from the top.
  std::function<void(std::string_view)> write;
  std::function<void()> commit = [] {};
  std::optional<ImageSpec> file{};  ///< If they are encoded, which a time limit allows for.
  Checkpoint* checkpoint = nullptr;
  double checkpoint_every = 0;
  Denoiser* denoiser = nullptr;
  Preview* preview = nullptr;
  Film* kept = nullptr;  ///< Samples in memory, to go on from.

  /// `buffer` must have room for them all.
  static Destination in_memory(void* buffer) {
    return {[next = static_cast<char*>(buffer)](std::string_view pixels) mutable {
      next += pixels.copy(next, pixels.size());
    }};
  }
};

/// All that follows the film: the checkpoint, developing, denoising, encoding and the preview.
class OutputStages {
 public:
  /// `poll` runs often, and may throw.
  OutputStages(const Destination& destination, const FilmFormat& format, Size size,
               std::function<void()> poll);

  /// Before the last round, writes the rows that earlier runs denoised from as many samples, and
  /// has the film pass over those that are then not needed.
  void resume(const Checkpoint::Earlier& earlier, uint32_t samples, uint64_t plan, Film& film);

  /// The next pixels of the image.
  void push(const Film::Taken& taken);

  /// Puts a film that is to get more samples in the preview.
  void show_unfinished(const Film& film);

  /// Adds what waits for the denoiser to the checkpoint.
  void save_held();

  [[nodiscard]] bool is_complete() const { return written_ == size_.area(); }
  void commit();

  /// The share of samples that the film has, less what the denoiser has yet to do.
  [[nodiscard]] double share_done(double of_film, uint32_t samples) const;

  [[nodiscard]] double write_seconds() const { return write_seconds_; }
  [[nodiscard]] double denoise_seconds() const { return bands_ ? bands_->seconds() : 0; }

 private:
  void write(const FilmSpan& pixels);

  const Destination& destination_;
  FilmFormat format_;
  Size size_;
  std::function<void()> poll_;
  std::optional<BandDenoiser> bands_;
  uint64_t denoised_key_ = 0;
  std::deque<FilmSpan> unsaved_;
  uint64_t written_ = 0;
  double write_seconds_ = 0;
};

}  // namespace raykiln
