// Highway includes this file once for each vector target.
#if defined(RAYKILN_BATCH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYKILN_BATCH_INL_H
#undef RAYKILN_BATCH_INL_H
#else
#define RAYKILN_BATCH_INL_H
#endif

#include "host/cpu/lanes-inl.h"
#include "physics/transport/path.h"

HWY_BEFORE_NAMESPACE();
namespace raykiln::HWY_NAMESPACE {

/// The paths that one thread takes through each bounce together.
inline constexpr uint32_t batch_size = 1024;

/// A vector more than a batch, for whole-vector stores. That also staggers the columns in the
/// cache.
template <class Row>
using Batch = Columns<Row, batch_size + 16>;

using Labels = std::array<uint32_t, batch_size + 16>;

struct BatchPath {
  Path path;
  uint32_t sample;  ///< Its row in `SampleRadiance`.
};

/// What each sample of a batch has gathered so far.
struct SampleRadiance : Batch<Rgb> {
  void add(uint32_t sample, Rgb light) { set(sample, get(sample) + light); }
};

/// Paths that hit one kind of material, row for row with what they hit.
struct Arrivals {
  Batch<BatchPath> paths;
  Batch<Hit> hits;
  Batch<Surface> surfaces;
  size_t count = 0;
};

}  // namespace raykiln::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
