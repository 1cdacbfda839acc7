#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <utility>

namespace raykiln {

/// Rows of a plain struct, stored as one column for each of its 32-bit words. A loop that gets a
/// row, calls scalar code and sets a row then compiles to whole-vector loads and stores.
template <class Row, size_t Capacity>
class Columns {
 public:
  static constexpr size_t width = sizeof(Row) / sizeof(float);

  [[nodiscard]] Row get(size_t row) const { return get(row, std::make_index_sequence<width>()); }
  void set(size_t row, const Row& value) { set(row, value, std::make_index_sequence<width>()); }

  /// Stores either way, which every vector unit can do.
  void set_if(bool wanted, size_t row, const Row& value) {
    set_if(wanted, row, value, std::make_index_sequence<width>());
  }

  /// Floats only as carriers of bits: vector moves and shuffles leave those alone.
  [[nodiscard]] float* column(size_t word) { return words_[word].data(); }
  [[nodiscard]] const float* column(size_t word) const { return words_[word].data(); }

 private:
  // Word by word, because GCC keeps a struct in memory if it is ever cast as a whole.

  template <size_t... Word>
  [[nodiscard]] Row get(size_t row, std::index_sequence<Word...> /*words*/) const {
    Row value;
    (store_word(reinterpret_cast<std::byte*>(&value) + Word * sizeof(float), words_[Word][row]),
     ...);
    return value;
  }

  template <size_t... Word>
  void set(size_t row, const Row& value, std::index_sequence<Word...> /*words*/) {
    ((words_[Word][row] =
          load_word(reinterpret_cast<const std::byte*>(&value) + Word * sizeof(float))),
     ...);
  }

  template <size_t... Word>
  void set_if(bool wanted, size_t row, const Row& value, std::index_sequence<Word...> /*words*/) {
    const auto blend = [wanted](float old, float word) { return wanted ? word : old; };
    ((words_[Word][row] =
          blend(words_[Word][row],
                load_word(reinterpret_cast<const std::byte*>(&value) + Word * sizeof(float)))),
     ...);
  }

  static void store_word(std::byte* to, float word) { std::memcpy(to, &word, sizeof word); }

  static float load_word(const std::byte* from) {
    float word = 0;
    std::memcpy(&word, from, sizeof word);
    return word;
  }

  alignas(std::bit_floor(std::min<size_t>(Capacity, 16)) *
          sizeof(float)) std::array<std::array<float, Capacity>, width> words_{};
};

}  // namespace raykiln
