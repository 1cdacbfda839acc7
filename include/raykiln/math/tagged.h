#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "raykiln/portable.h"

namespace raykiln {

/// One of `Kinds`, as plain bytes that can be copied to a GPU. The list of kinds is the only place
/// that names them: tags and dispatch follow from it.
template <class... Kinds>
class alignas(16) Tagged {
 public:
  static_assert((std::is_trivially_copyable_v<Kinds> && ...));

  static constexpr uint32_t kind_count = sizeof...(Kinds);

  /// A list of the kinds for another template, such as a tuple or a typed test.
  template <template <class...> class List>
  using Apply = List<Kinds...>;

  template <class Kind>
  RAYKILN_HD static constexpr uint32_t tag_of() {
    uint32_t before = 0;
    static_cast<void>(((std::same_as<Kind, Kinds> || (++before, false)) || ...));
    return before;
  }

  /// Calls `action.operator()<Kind>()` for each kind in turn.
  template <class Action>
  static void for_each_kind(Action action) {
    (action.template operator()<Kinds>(), ...);
  }

  Tagged() = default;

  template <class Kind>
    requires(std::same_as<Kind, Kinds> || ...)
  Tagged(const Kind& value) : tag_(tag_of<Kind>()) {
    std::memcpy(words_.data(), &value, sizeof value);
  }

  [[nodiscard]] RAYKILN_HD uint32_t tag() const { return tag_; }

  /// The value, which must be of this kind.
  template <class Kind>
  [[nodiscard]] RAYKILN_HD Kind as() const {
    Kind value;
    std::memcpy(&value, words_.data(), sizeof value);
    return value;
  }

  template <class Visitor>
  [[nodiscard]] RAYKILN_HD auto visit(Visitor visitor) const {
    return visit_among<Visitor, Kinds...>(visitor);
  }

 private:
  template <class Visitor, class First, class... Rest>
  [[nodiscard]] RAYKILN_HD auto visit_among(Visitor visitor) const {
    if constexpr (sizeof...(Rest) > 0) {
      if (tag_ != tag_of<First>()) return visit_among<Visitor, Rest...>(visitor);
    }
    return visitor(as<First>());
  }

  std::array<uint32_t, std::max({sizeof(Kinds)...}) / sizeof(uint32_t)> words_{};
  uint32_t tag_ = 0;
};

}  // namespace raykiln
