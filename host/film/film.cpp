#include "host/film/film.h"

#include <algorithm>

#include "host/backend/backend.h"

namespace raykiln {
namespace {

double samples_in(const FilmSpan& span) { return static_cast<double>(span.pixels) * span.samples; }

}  // namespace

Film::Film(Rect window, uint32_t row_step) : window_(window), row_step_(row_step) {
  entries_[0] = {FilmSpan({.pixels = window.area()})};
}

void Film::keep_and_rewind() {
  const std::scoped_lock lock(mutex_);
  keeps_ = true;
  taken_ = settled_ = 0;
  totals_ = {};
  round_ = {};
  for (auto& [first, entry] : entries_) entry.is_out = false;
}

void Film::begin(const Round& round) {
  const std::scoped_lock lock(mutex_);
  round_ = round;
  round_.end = std::min(round.end, window_.area());
  split_at(std::max(round_.end, taken_));
  settled_ = taken_;
  skip_settled();
}

bool Film::has_ended_round() const {
  const std::scoped_lock lock(mutex_);
  return settled_ >= round_.end;
}

std::optional<Task> Film::next_task(WorkSize size, uint32_t workers) {
  const std::scoped_lock lock(mutex_);
  const auto free = std::find_if(
      entries_.lower_bound(settled_), entries_.end(),
      [&](const auto& each) { return !each.second.is_out && needs_work(each.second); });
  // Workers wait for a slow output, or for a slow task, rather than fill the memory.
  const uint64_t horizon = taken_ + uint64_t{2} * (workers + 1) * max_span_pixels;
  if (free == entries_.end() || free->first >= round_.end ||
      (round_.goal.is_final != 0 && free->first >= horizon))
    return {};

  auto& [first, entry] = *free;
  const PixelSpan span{.left = window_.x,
                       .width = window_.width,
                       .top = window_.y + static_cast<uint32_t>(first / window_.width) * row_step_,
                       .skipped = static_cast<uint32_t>(first % window_.width),
                       .pixels = static_cast<uint32_t>(longest_span(entry.span.pixels)),
                       .row_step = row_step_};
  const double left = static_cast<double>(round_.end) * round_.goal.samples - samples_;
  Task task = cut_task(round_, entry.span, span, size, left / workers);
  split_at(task.earlier.end());
  entry.is_out = true;
  return task;
}

void Film::complete(Outcome outcome) {
  const std::scoped_lock lock(mutex_);
  totals_ = totals_ + RenderTotals{outcome.paths, outcome.counters};
  replace({std::move(outcome.span), false});
}

void Film::restore(FilmSpan span) {
  const std::scoped_lock lock(mutex_);
  if (span.first < taken_ || span.first >= window_.area() ||
      span.pixels > window_.area() - span.first)
    throw InputError("a record lies outside the image");
  replace({std::move(span)});
}

void Film::forget_progress() {
  const std::scoped_lock lock(mutex_);
  for (auto& [first, entry] : entries_) entry.span.samples = 0;
  samples_ = 0;
}

void Film::skip_to(uint64_t pixel, uint32_t samples) {
  const std::scoped_lock lock(mutex_);
  if (pixel <= taken_) return;
  replace({FilmSpan({taken_, pixel - taken_, samples})});
  entries_.erase(std::exchange(taken_, pixel));
  settled_ = std::max(settled_, taken_);
}

std::optional<Film::Taken> Film::take_next() {
  const std::scoped_lock lock(mutex_);
  if (round_.goal.is_final == 0 || taken_ == settled_) return {};
  const auto next = entries_.find(taken_);
  Taken taken{next->second.span, next->second.is_saved};
  taken_ = taken.span.end();
  if (!keeps_) entries_.erase(next);
  return taken;
}

std::vector<FilmSpan> Film::take_unsaved() {
  const std::scoped_lock lock(mutex_);
  std::vector<FilmSpan> spans;
  for (auto& [first, entry] : entries_) {
    if (!std::exchange(entry.is_saved, true)) spans.push_back(entry.span);
  }
  return spans;
}

std::vector<FilmSpan> Film::spans() const {
  const std::scoped_lock lock(mutex_);
  std::vector<FilmSpan> spans;
  spans.reserve(entries_.size());
  for (const auto& [first, entry] : entries_) spans.push_back(entry.span);
  return spans;
}

bool Film::has_samples(uint32_t samples, uint64_t end) const {
  const std::scoped_lock lock(mutex_);
  return std::all_of(entries_.begin(), entries_.lower_bound(end),
                     [&](const auto& each) { return each.second.span.samples >= samples; });
}

double Film::mean_samples() const {
  const std::scoped_lock lock(mutex_);
  return samples_ / static_cast<double>(window_.area());
}

RenderTotals Film::totals() const {
  const std::scoped_lock lock(mutex_);
  return totals_;
}

/// Returns the entry that starts at the pixel.
Film::Entries::iterator Film::split_at(uint64_t pixel) {
  if (pixel == window_.area()) return entries_.end();
  const auto holder = std::prev(entries_.upper_bound(pixel));
  if (holder->first == pixel) return holder;
  Entry& entry = holder->second;
  return entries_.emplace(pixel, Entry{entry.span.split_at(pixel), entry.is_saved}).first;
}

void Film::replace(Entry entry) {
  const uint64_t first = entry.span.first;
  const auto end = split_at(entry.span.end());
  for (auto old = split_at(first); old != end; old = entries_.erase(old))
    samples_ -= samples_in(old->second.span);
  samples_ += samples_in(entry.span);
  entries_.emplace(first, std::move(entry));
  if (round_.goal.samples > 0) skip_settled();
}

void Film::skip_settled() {
  for (auto each = entries_.lower_bound(settled_);
       each != entries_.end() && !needs_work(each->second); ++each)
    settled_ = each->second.span.end();
}

}  // namespace raykiln
