#include "host/render/perform_task.h"

#include <map>

namespace raykiln {
namespace {

/// Cuts the end off each record, or adds zeros to it.
std::string with_stride(std::string_view records, size_t pixels, size_t stride) {
  const size_t old_stride = records.size() / pixels;
  std::string result(pixels * stride, 0);
  for (size_t i = 0; i < pixels; ++i)
    records.copy(&result[i * stride], std::min(stride, old_stride), i * old_stride);
  return result;
}

/// The launches of one task. Pixels that lack the same samples share theirs.
class LaunchList {
 public:
  LaunchList(const Task& task, Work& work) : task_(task), work_(work) {
    const bool has_counts = work.layout.has_statistics && !work.earlier.empty();
    if (!has_counts && task.counts.empty()) {
      add({task.order.span, {task.earlier.samples, task.order.goal.samples}});
    } else {
      add_by_range();
    }
  }

  [[nodiscard]] uint64_t paths() const { return paths_; }
  [[nodiscard]] uint32_t slots() const { return slots_; }
  [[nodiscard]] uint32_t fewest_samples() const { return fewest_samples_; }
  [[nodiscard]] bool leaves_groups_open() const { return leaves_groups_open_; }

 private:
  [[nodiscard]] std::pair<uint32_t, uint32_t> range_of(uint32_t index) const {
    const RecordLayout& layout = work_.layout;
    const uint32_t begin =
        work_.earlier.empty()
            ? 0
            : load_from<Statistics>(&work_.earlier[index * layout.bytes() + layout.statistics()])
                  .samples;
    const uint32_t goal = task_.order.goal.samples;
    return {begin,
            std::max(begin, task_.counts.empty() ? goal : std::min(goal, task_.counts[index]))};
  }

  void add_by_range() {
    const PixelSpan& span = task_.order.span;
    std::map<std::pair<uint32_t, uint32_t>, std::vector<uint32_t>> lists;
    auto list = lists.end();
    for (uint32_t turn = 0; turn < span.pixels; ++turn) {
      const uint32_t index = span.index_of(turn);
      const auto range = range_of(index);
      if (list == lists.end() || list->first != range) list = lists.try_emplace(range).first;
      list->second.push_back(index);
    }
    if (lists.size() == 1) {
      add({span, {list->first.first, list->first.second}});
      return;
    }
    work_.chosen.reserve(span.pixels);  // The launches point into it.
    for (const auto& [range, indices] : lists) {
      add({span,
           {range.first, range.second},
           Pass::light,
           static_cast<uint32_t>(indices.size()),
           work_.chosen.data() + work_.chosen.size()});
      work_.chosen.insert(work_.chosen.end(), indices.begin(), indices.end());
    }
  }

  [[nodiscard]] uint32_t unread_planes(Pass pass) const {
    uint32_t planes = pass == Pass::guides ? 0b100 : 0;
    for (uint32_t place = 0; pass == Pass::layers && place < surface_planes; ++place)
      planes |= work_.layout.has(static_cast<FilmPlane>(place + 1)) ? 0 : 1U << place;
    return planes;
  }

  void add(Launch launch) {
    const auto [begin, end] = launch.samples;
    leaves_groups_open_ = leaves_groups_open_ || end % samples_per_group != 0;
    fewest_samples_ = std::min(fewest_samples_, end);
    const bool has_layers = work_.layout.planes() > 1;
    const bool has_guides = task_.order.format.has_guides();
    paths_ += uint64_t{launch.turns} * (end - begin);
    slots_ += launch.slots() * (has_layers || has_guides ? surface_planes : 1);

    const auto push = [&](Pass pass, SampleRange samples) {
      launch.pass = pass;
      launch.samples = samples;
      launch.unread_planes = unread_planes(pass);
      if (samples.size() > 0) work_.launches.push_back(launch);
    };
    const uint32_t next_group =
        std::min(divide_rounding_up(begin, samples_per_group) * samples_per_group, end);
    for (const SampleRange samples :
         {SampleRange{begin, next_group}, SampleRange{next_group, end}}) {
      push(Pass::light, samples);
      if (has_layers) push(Pass::layers, samples);
    }
    // Guides are stored as rounded means, so they are traced afresh until they are complete.
    const uint32_t guided = std::min(end, Guides::samples);
    if (has_guides && begin < guided) push(Pass::guides, {0, guided});
  }

  const Task& task_;
  Work& work_;
  uint64_t paths_ = 0;
  uint32_t slots_ = 0, fewest_samples_ = ~0U;
  bool leaves_groups_open_ = false;
};

}  // namespace

PerformedTask perform_task(const Task& task, Backend& backend) {
  const auto& [constants, format, span, goal] = task.order;
  Work work{constants, format.layout(), span.pixels};
  FilmSpan earlier = task.earlier.loaded();
  if (!earlier.bytes().empty() && earlier.bytes_per_pixel() != work.layout.bytes())
    earlier = FilmSpan(earlier, with_stride(earlier.bytes(), span.pixels, work.layout.bytes()));
  work.earlier = earlier.bytes();
  const LaunchList launches(task, work);
  const bool finishes = goal.is_final != 0 && !format.keeps_samples;
  if (finishes) work.development = {format.finished_type(), goal.samples, format.display.curve()};

  std::string bytes(work.result_bytes(), 0);
  const Counters counters = backend.run(work, bytes.data());
  if (!finishes && work.layout.has_open_groups && !launches.leaves_groups_open())
    bytes = with_stride(bytes, span.pixels, format.closed_layout().bytes());
  const SpanHead head{earlier.first, span.pixels, std::max(goal.samples, launches.fewest_samples()),
                      finishes ? 1U : 0U};
  return {{FilmSpan(head, std::move(bytes)), launches.paths(), counters}, launches.slots()};
}

}  // namespace raykiln
