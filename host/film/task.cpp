#include "host/film/task.h"

#include "host/backend/backend.h"

namespace raykiln {
namespace {

/// Many samples of few pixels keep neighbouring threads on the same part of the scene.
constexpr uint32_t ample_groups = 256;

/// Those that bring a pixel from one count to another.
uint32_t groups_between(uint32_t begin, uint32_t end) {
  return divide_rounding_up(end - std::min(begin, end), samples_per_group);
}

/// Sets the task's pixels, and returns how many groups each may gain.
uint32_t cut_evenly(Task& task, WorkSize size, double fair_share) {
  const uint32_t samples = task.order.goal.samples - task.earlier.samples;
  const uint32_t groups = groups_between(0, samples);
  const double share = std::max(std::ceil(fair_share / samples), 1.0 * size.least / groups);
  uint32_t& pixels = task.order.span.pixels;
  pixels = std::min(pixels, size.slots / std::min(groups, ample_groups));
  pixels = std::max(static_cast<uint32_t>(std::min<double>(share, pixels)), 1U);
  return size.slots / pixels;
}

uint32_t cut_by_map(Task& task, WorkSize size, const SampleMap& map) {
  const uint32_t most_groups = std::min(size.slots, 16 * ample_groups);
  PixelSpan& span = task.order.span;
  uint32_t largest = 0;
  for (uint32_t slots = 0, i = 0; i < span.pixels && slots < size.slots; ++i) {
    task.counts.push_back(map.at(span.pixel(i)));
    largest = std::max(largest, task.counts.back());
    slots += std::min(groups_between(task.earlier.samples, task.counts.back()), most_groups);
  }
  span.pixels = static_cast<uint32_t>(task.counts.size());
  return groups_between(task.earlier.samples, largest) > most_groups ? most_groups : ~0U;
}

}  // namespace

Task cut_task(const Round& round, FilmSpan earlier, PixelSpan span, WorkSize size,
              double fair_share) {
  const RecordLayout layout = round.format.layout();
  span.pixels = std::min(span.pixels, static_cast<uint32_t>(max_span_bytes / layout.bytes()));
  if (layout.planes() > 1 || round.format.has_guides())
    size = {divide_rounding_up(size.slots, surface_planes), size.least};

  Task task{{round.constants, round.format, span, round.goal}, std::move(earlier)};
  const uint32_t groups = round.map != nullptr ? cut_by_map(task, size, *round.map)
                                               : cut_evenly(task, size, fair_share);
  const uint64_t reach =
      (task.earlier.samples / samples_per_group + uint64_t{groups}) * samples_per_group;
  if (reach < round.goal.samples) task.order.goal = {static_cast<uint32_t>(reach), 0};
  task.earlier.split_at(task.earlier.first + task.order.span.pixels);
  return task;
}

}  // namespace raykiln
