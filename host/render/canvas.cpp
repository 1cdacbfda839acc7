#include "host/render/canvas.h"

#include <algorithm>

#include "host/backend/backend.h"

namespace raykiln {

Canvas::Canvas(Rect window, uint32_t row_step) : window_(window), row_step_(row_step) {
  entries_[0] = {Piece({.pixels = window.area()})};
}

void Canvas::aim_at(Goal goal) {
  const std::scoped_lock lock(mutex_);
  goal_ = goal;
  settled_ = written_;
  skip_settled();
}

bool Canvas::has_reached_goal() const {
  const std::scoped_lock lock(mutex_);
  return settled_ == window_.area();
}

std::optional<Task> Canvas::next_task(Appetite appetite, uint32_t workers) {
  const std::scoped_lock lock(mutex_);
  const auto free = std::find_if(
      entries_.lower_bound(settled_), entries_.end(),
      [&](const auto& each) { return !each.second.is_out && needs_work(each.second); });
  // Workers wait for a slow writer, or for a slow tile, rather than fill the memory.
  const uint64_t horizon = written_ + uint64_t{2} * (workers + 1) * max_tile_pixels;
  if (free == entries_.end() || (goal_.is_final != 0 && free->first >= horizon)) return {};

  auto& [first, entry] = *free;
  const uint32_t pixels = pixels_to_take(entry.piece, appetite, workers);
  split_at(first + pixels);
  entry.is_out = true;
  const uint64_t reach =
      entry.piece.samples + uint64_t{appetite.slots / pixels} * samples_per_group;
  const auto row = static_cast<uint32_t>(first / window_.width);
  return Task{entry.piece,
              {.left = window_.x,
               .width = window_.width,
               .top = window_.y + row * row_step_,
               .skipped = static_cast<uint32_t>(first % window_.width),
               .pixels = pixels,
               .row_step = row_step_},
              reach < goal_.samples ? Goal{static_cast<uint32_t>(reach), 0} : goal_};
}

uint32_t Canvas::pixels_to_take(const Piece& piece, Appetite appetite, uint32_t workers) const {
  // Many samples of few pixels keep neighbouring threads on the same part of the scene.
  constexpr uint32_t ample_groups = 256;
  const uint32_t samples = goal_.samples - piece.samples;
  const uint32_t groups = divide_rounding_up(samples, samples_per_group);
  const uint32_t filling = appetite.slots / std::min(groups, ample_groups);

  // A tile's launches run one after another. So that all workers end together, none holds more than
  // its share of what is left.
  const double left = static_cast<double>(window_.area()) * goal_.samples - samples_;
  const double share = std::max(std::ceil(left / workers / samples), 1.0 * appetite.least / groups);
  const auto most =
      static_cast<double>(std::min({uint64_t{filling}, piece.pixels, uint64_t{max_tile_pixels}}));
  return std::max(static_cast<uint32_t>(std::min(share, most)), 1U);
}

void Canvas::complete(Outcome outcome) {
  const std::scoped_lock lock(mutex_);
  const Piece& piece = outcome.piece;
  totals_.paths += piece.pixels * (piece.samples - entries_.at(piece.first).piece.samples);
  totals_.counters = totals_.counters + outcome.counters;
  replace({std::move(outcome.piece), false});
}

void Canvas::restore(Piece piece) {
  const std::scoped_lock lock(mutex_);
  if (piece.first < written_ || piece.first >= window_.area() ||
      piece.pixels > window_.area() - piece.first)
    throw InputError("a record lies outside the image");
  replace({std::move(piece)});
}

Canvas::Harvest Canvas::take_finished() {
  const std::scoped_lock lock(mutex_);
  Harvest harvest;
  while (!entries_.empty() && entries_.begin()->second.piece.is_finished != 0) {
    const Entry entry = std::move(entries_.extract(entries_.begin()).mapped());
    harvest.finished.push_back(entry.piece);
    if (!entry.is_saved) harvest.unsaved.push_back(entry.piece);
    written_ = entry.piece.end();
  }
  return harvest;
}

std::vector<Piece> Canvas::take_unsaved() {
  const std::scoped_lock lock(mutex_);
  std::vector<Piece> pieces;
  for (auto& [first, entry] : entries_) {
    if (!std::exchange(entry.is_saved, true)) pieces.push_back(entry.piece);
  }
  return pieces;
}

double Canvas::mean_samples() const {
  const std::scoped_lock lock(mutex_);
  return samples_ / static_cast<double>(window_.area());
}

RenderTotals Canvas::totals() const {
  const std::scoped_lock lock(mutex_);
  return totals_;
}

/// Returns the entry that starts at the pixel.
Canvas::Entries::iterator Canvas::split_at(uint64_t pixel) {
  if (pixel == window_.area()) return entries_.end();
  const auto holder = std::prev(entries_.upper_bound(pixel));
  if (holder->first == pixel) return holder;
  Entry& entry = holder->second;
  return entries_.emplace(pixel, Entry{entry.piece.split_at(pixel), entry.is_saved}).first;
}

void Canvas::replace(Entry entry) {
  const auto samples_of = [](const Piece& piece) {
    return static_cast<double>(piece.pixels) * piece.samples;
  };
  const uint64_t first = entry.piece.first;
  const auto end = split_at(entry.piece.end());
  for (auto old = split_at(first); old != end; old = entries_.erase(old))
    samples_ -= samples_of(old->second.piece);
  samples_ += samples_of(entry.piece);
  entries_.emplace(first, std::move(entry));
  skip_settled();
}

void Canvas::skip_settled() {
  for (auto each = entries_.lower_bound(settled_);
       each != entries_.end() && !needs_work(each->second); ++each)
    settled_ = each->second.piece.end();
}

}  // namespace raykiln
