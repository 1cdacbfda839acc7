#pragma once

#include "physics/film/record.h"
#include "physics/transport/launch.h"

namespace raykiln {

/// Carries a launch's group sums to and from the records of its span, one pixel at a time.
struct Accumulator {
  Launch launch;
  RecordLayout layout;
  char* records;
  GroupSum* groups;

  /// Before a launch that continues a group, hands it the sums so far.
  RAYKILN_HD void begin(uint32_t turn) const {
    for_each_plane([&](FilmPlane plane, uint32_t place) {
      groups[launch.slot(turn, 0, place)] =
          load_from<GroupSum>(record_of(turn) + layout.open_group(plane));
    });
  }

  /// After the launch, adds its groups in order.
  RAYKILN_HD void fold(uint32_t turn) const {
    char* const record = record_of(turn);
    if (launch.pass == Pass::guides) {
      fold_guides(turn, record);
      return;
    }
    const bool ends_open = layout.has_open_groups && launch.samples.end % samples_per_group != 0;
    const uint32_t closed = launch.groups() - (ends_open ? 1 : 0);
    for_each_plane([&](FilmPlane plane, uint32_t place) {
      Vec3d sum = launch.samples.begin > 0 ? load_from<Vec3d>(record + layout.sum(plane)) : Vec3d{};
      for (uint32_t group = 0; group < closed; ++group)
        sum += groups[launch.slot(turn, group, place)].radiance().as<double>();
      store_at(record + layout.sum(plane), sum);
      if (layout.has_open_groups) {
        store_at(record + layout.open_group(plane),
                 ends_open ? groups[launch.slot(turn, closed, place)] : GroupSum{});
      }
    });
    if (launch.pass == Pass::light && layout.has_statistics) fold_statistics(turn, record, closed);
  }

 private:
  [[nodiscard]] RAYKILN_HD char* record_of(uint32_t turn) const {
    return records + launch.index_of(turn) * layout.bytes();
  }

  /// Calls `visit(plane, its place among the launch's)`.
  template <class Visit>
  RAYKILN_HD void for_each_plane(Visit visit) const {
    if (launch.pass == Pass::light) {
      visit(FilmPlane::light, 0);
      return;
    }
    for (uint32_t place = 0; place < surface_planes; ++place) {
      if (const auto plane = static_cast<FilmPlane>(place + 1); layout.has(plane))
        visit(plane, place);
    }
  }

  RAYKILN_HD void fold_statistics(uint32_t turn, char* record, uint32_t closed) const {
    char* const stored = record + layout.statistics();
    Statistics statistics = launch.samples.begin > 0 ? load_from<Statistics>(stored) : Statistics{};
    const uint32_t first_group = launch.samples.begin / samples_per_group;
    for (uint32_t group = 0; group < closed; ++group)
      statistics.add(groups[launch.slot(turn, group)], (first_group + group) * samples_per_group);
    statistics.samples = launch.samples.end;
    store_at(stored, statistics);
  }

  RAYKILN_HD void fold_guides(uint32_t turn, char* record) const {
    const auto mean = [&](uint32_t place) {
      Vec3 sum{};
      for (uint32_t group = 0; group < launch.groups(); ++group)
        sum += groups[launch.slot(turn, group, place)].radiance();
      return sum / static_cast<float>(launch.samples.end);
    };
    auto statistics = load_from<Statistics>(record + layout.statistics());
    statistics.guides = Guides::of(mean(0), mean(1));
    store_at(record + layout.statistics(), statistics);
  }
};

}  // namespace raykiln
