// Highway includes this file once for each vector target.
#if defined(RAYKILN_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYKILN_LANES_INL_H
#undef RAYKILN_LANES_INL_H
#else
#define RAYKILN_LANES_INL_H
#endif

#include <hwy/highway.h>

#include "host/cpu/columns.h"
#include "physics/math/scalar.h"

HWY_BEFORE_NAMESPACE();
namespace raykiln::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 16>;
using Ints = hn::RebindToSigned<Floats>;
using Words = hn::RebindToUnsigned<Floats>;

inline constexpr size_t lanes = hn::MaxLanes(Floats());

/// Calls `step(row)` for `count` rows and up to a vector more, which must exist and are ignored.
/// The compiler runs the scalar `step` across a vector's lanes, so rows must be independent.
template <class Step>
RAYKILN_OUT_OF_LINE void for_each_row(size_t count, Step step) {
  const size_t padded = divide_rounding_up(count, lanes) * lanes;
#pragma omp simd simdlen(lanes)
  for (size_t row = 0; row < padded; ++row) step(row);
}

/// For steps that follow indices or loop, and so run one row at a time.
template <class Step>
RAYKILN_OUT_OF_LINE void for_each_scalar_row(size_t count, Step step) {
  for (size_t row = 0; row < count; ++row) step(row);
}

/// Like `for_each_row`, for a single vector, inside a caller that is itself flattened.
template <class Step>
void for_each_lane(Step step) {
#pragma omp simd simdlen(lanes)
  for (size_t lane = 0; lane < lanes; ++lane) step(lane);
}

/// For each set of lanes as bits, their numbers.
template <size_t Lanes>
inline constexpr auto lanes_in_set = [] {
  std::array<std::array<uint8_t, Lanes>, 1 << Lanes> table{};
  for (size_t set = 0; set < table.size(); ++set) {
    for (size_t lane = 0, place = 0; lane < Lanes; ++lane) {
      if ((set >> lane & 1) != 0) table[set][place++] = static_cast<uint8_t>(lane);
    }
  }
  return table;
}();

/// The numbers of the selected lanes, moved to the front. One of these and a shuffle for each
/// vector cost less than compressing each.
template <class Tag>
HWY_INLINE hn::Vec<Words> kept_lanes(Tag tag, hn::Mask<Tag> keep) {
  const Words words;
  if constexpr (hn::MaxLanes(tag) > 8) {
    return hn::Compress(hn::Iota(words, 0), hn::RebindMask(words, keep));
  } else {
    // Highway 1.0.3's `Compress` would copy its own table to the stack at every call.
    std::array<uint8_t, 8> set{};
    hn::StoreMaskBits(tag, keep, set.data());
    return hn::PromoteTo(words, hn::LoadU(hn::Rebind<uint8_t, Tag>(),
                                          lanes_in_set<hn::MaxLanes(tag)>[set[0]].data()));
  }
}

/// The vector's lanes with these numbers.
template <class Vector>
HWY_INLINE Vector pick(Vector vector, hn::Vec<Words> numbers) {
  return hn::TableLookupLanes(vector, hn::IndicesFromVec(hn::DFromV<Vector>(), numbers));
}

/// Appends to `to`, from row `at`, the rows of one vector of `from` that `keep` selects. It may
/// write a whole vector.
template <class Row, size_t Capacity>
HWY_INLINE void append_rows(const Columns<Row, Capacity>& from, size_t row, hn::Mask<Floats> keep,
                            Columns<Row, Capacity>& to, size_t at) {
  const Floats floats;
  const auto kept = kept_lanes(floats, keep);
#pragma GCC unroll 32
  for (size_t word = 0; word < Columns<Row, Capacity>::width; ++word)
    hn::StoreU(pick(hn::Load(floats, from.column(word) + row), kept), floats, to.column(word) + at);
}

/// Sets row i of `to` to `row_at(indices[i])`, where indices are below `choices`. If a vector holds
/// all the choices, one shuffle fetches a word for a whole vector of rows.
template <class Row, size_t Capacity, class RowAt>
RAYKILN_OUT_OF_LINE void gather_rows(RowAt row_at, uint32_t choices, const uint32_t* indices,
                                     size_t count, Columns<Row, Capacity>& to) {
  if (choices > std::min(lanes, count)) {
    for (size_t i = 0; i < count; ++i) to.set(i, row_at(indices[i]));
    return;
  }
  const Floats floats;
  const Words words;
  Columns<Row, lanes> table;
  for (uint32_t choice = 0; choice < choices; ++choice) table.set(choice, row_at(choice));
  for (size_t row = 0; row < count; row += lanes) {
    const auto chosen = hn::And(hn::LoadU(words, indices + row), hn::Set(words, lanes - 1));
#pragma GCC unroll 32
    for (size_t word = 0; word < Columns<Row, Capacity>::width; ++word)
      hn::Store(pick(hn::Load(floats, table.column(word)), chosen), floats, to.column(word) + row);
  }
}

/// Calls `append(row, keep, at)` for each vector of `labels` and returns `at` plus the number of
/// rows with this label.
template <class Append>
HWY_INLINE size_t select_rows(const uint32_t* labels, size_t count, uint32_t label, size_t at,
                              Append append) {
  const Floats floats;
  const Words words;
  for (size_t row = 0; row < count; row += lanes) {
    const auto matches = hn::Eq(hn::LoadU(words, labels + row), hn::Set(words, label));
    const auto keep =
        hn::And(hn::RebindMask(floats, matches), hn::FirstN(floats, std::min(count - row, lanes)));
    if (hn::AllFalse(floats, keep)) continue;
    append(row, keep, at);
    at += hn::CountTrue(floats, keep);
  }
  return at;
}

}  // namespace raykiln::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
