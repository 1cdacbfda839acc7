#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <type_traits>

#include "physics/math/type_list.h"
#include "physics/registers.h"

namespace raykiln {

/// One value of any of `Types`, as plain bytes that can be copied to a GPU.
template <class... Types>
class alignas(16) Tagged {
 public:
  static_assert((std::is_trivially_copyable_v<Types> && ...));

  using Kinds = TypeList<Types...>;

  Tagged() = default;

  template <class Kind>
    requires(std::same_as<Kind, Types> || ...)
  RAYKILN_HD Tagged(const Kind& value) : tag_(Kinds::template tag_of<Kind>()) {
    copy_words(std::bit_cast<Words<Kind>>(value), words_);
  }

  [[nodiscard]] RAYKILN_HD uint32_t tag() const { return tag_; }

  template <class Kind>
  [[nodiscard]] RAYKILN_HD bool is() const {
    return tag_ == Kinds::template tag_of<Kind>();
  }

  /// The value, which must be of this kind.
  template <class Kind>
  [[nodiscard]] RAYKILN_HD Kind as() const {
    Words<Kind> words;
    copy_words(words_, words);
    return std::bit_cast<Kind>(words);
  }

  /// Returns `visitor(value)`. The value's kind must be in `Among`.
  template <class Among = Kinds, class Visitor>
  RAYKILN_HD auto visit(Visitor visitor) const {
    return Kinds::template visit<Among>(tag_, [&]<class Kind>() { return visitor(as<Kind>()); });
  }

 private:
  template <class Kind>
  using Words = std::array<uint32_t, sizeof(Kind) / sizeof(uint32_t)>;

  /// As many as both have. nvcc would turn a `memcpy` into a load for each byte.
  template <size_t From, size_t To>
  RAYKILN_HD static void copy_words(const std::array<uint32_t, From>& from,
                                    std::array<uint32_t, To>& to) {
    for (size_t i = 0; i < std::min(From, To); ++i) to[i] = from[i];
  }

  uint32_t tag_ = 0;
  std::array<uint32_t, std::max({sizeof(Types)...}) / sizeof(uint32_t)> words_{};
};

/// A tagged value whose kind is known to be in `Among`, so that no code is made for the others.
template <class Any, class Among>
struct Narrowed {
  using Kinds = Among;

  const Any& value;

  template <class Visitor>
  RAYKILN_HD auto visit(Visitor visitor) const {
    return Any::Kinds::template visit<Among>(
        value.tag(), [&]<class Kind>() { return visitor(fetch(value).template as<Kind>()); });
  }
};

template <class T>
concept IsTagged = requires { typename T::Kinds; };

}  // namespace raykiln
