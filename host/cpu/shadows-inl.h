// Highway includes this file once for each vector target.
#if defined(RAYKILN_SHADOWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYKILN_SHADOWS_INL_H
#undef RAYKILN_SHADOWS_INL_H
#else
#define RAYKILN_SHADOWS_INL_H
#endif

#include "host/cpu/batch-inl.h"
#include "host/cpu/hit_finder-inl.h"
#include "physics/transport/direct_light.h"

HWY_BEFORE_NAMESPACE();
namespace raykiln::HWY_NAMESPACE {

/// Collects at most one shadow ray for each path of a batch, and traces them together.
class Shadows {
 public:
  Shadows(HitFinder& finder, SampleRadiance& radiance) : finder_(finder), radiance_(radiance) {}

  /// Keeps `connection_of(row)` for each arrival where that is worth a ray.
  template <class ConnectionOf>
  void add(const Arrivals& arrivals, ConnectionOf connection_of) {
    for_each_row(arrivals.count, [connection_of, &arrivals, this](size_t i) {
      Connection connection = connection_of(i);
      candidates_.set(i, {connection, arrivals.paths.get(i).sample});
      worth_tracing_[i] = connection.is_worth_tracing() ? 1 : 0;
    });
    keep_candidates(arrivals.count);
  }

  /// Adds the light that gets through, and returns the number of rays.
  [[gnu::noinline]] size_t trace() {
    const size_t count = std::exchange(count_, 0);
    if (count == 0) return 0;
    for_each_row(count, [this](size_t i) { hits_.set(i, waiting_.get(i).connection.goal); });
    finder_.improve(hits_, count, Search::any,
                    [this](size_t i) { return waiting_.get(i).connection.query; });
    for_each_row(count, [this](size_t i) {
      const Connection connection = waiting_.get(i).connection;
      arrived_.set(
          i, choose(hits_.get(i).primitive == connection.goal.primitive, connection.light, Rgb{}));
    });
    for (size_t i = 0; i < count; ++i) radiance_.add(waiting_.get(i).sample, arrived_.get(i));
    return count;
  }

 private:
  struct Shadow {
    Connection connection;
    uint32_t sample;
  };

  [[gnu::noinline]] void keep_candidates(size_t rows) {
    count_ =
        select_rows(worth_tracing_.data(), rows, 1, count_, [&](size_t row, auto keep, size_t at) {
          append_rows(candidates_, row, keep, waiting_, at);
        });
  }

  HitFinder& finder_;
  SampleRadiance& radiance_;

  // Row for row with the arrivals.
  Batch<Shadow> candidates_;
  Labels worth_tracing_{};

  Batch<Shadow> waiting_;
  Batch<Hit> hits_;
  Batch<Rgb> arrived_;
  size_t count_ = 0;
};

}  // namespace raykiln::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
