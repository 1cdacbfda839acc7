#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>

#include "physics/portable.h"

namespace raykiln {

/// The kinds of one family, such as shapes. Tags, dispatch and storage all follow from the list.
template <class... Kinds>
struct TypeList {
  static constexpr uint32_t size = sizeof...(Kinds);

  /// The kinds as the arguments of another template, such as a tuple or a typed test.
  template <template <class...> class Other>
  using Apply = Other<Kinds...>;

  template <class Kind>
  static constexpr bool has = (std::same_as<Kind, Kinds> || ...);

  template <class Kind>
  RAYKILN_HD static constexpr uint32_t tag_of() {
    static_assert(has<Kind>);
    uint32_t before = 0;
    static_cast<void>(((std::same_as<Kind, Kinds> || (++before, false)) || ...));
    return before;
  }

  /// Whether `Family` has all these kinds, and in this order.
  template <class Family>
  static constexpr bool is_sublist_of =
      (Family::template has<Kinds> && ...) &&
      std::ranges::is_sorted(std::array<uint32_t, size>{Family::template tag_of<Kinds>()...});

  /// Calls `action.operator()<Kind>()` for each kind in turn.
  RAYKILN_EITHER_SIDE
  template <class Action>
  RAYKILN_HD static void for_each(Action action) {
    (action.template operator()<Kinds>(), ...);
  }

  /// Returns `action.operator()<Kind>()` for the kind with this tag, which must be in `Among`.
  template <class Among = TypeList, class Action>
  RAYKILN_HD static auto visit(uint32_t tag, Action action) {
    return Among::visit_first([tag]<class Kind>() { return tag == tag_of<Kind>(); }, action);
  }

  /// The same for the first kind that `is_wanted.operator()<Kind>()`, or else the last.
  template <class IsWanted, class Action>
  RAYKILN_HD static auto visit_first(IsWanted is_wanted, Action action) {
    return visit_among<IsWanted, Action, Kinds...>(is_wanted, action);
  }

  /// One `Holder<Kind>` for each kind. Unlike a tuple, it is plain data if they are.
  template <template <class> class Holder>
  struct Each;

 private:
  template <class Kind, class Held>
  struct Member {
    Held value{};
  };

  template <class IsWanted, class Action, class First, class... Rest>
  RAYKILN_HD static auto visit_among(IsWanted is_wanted, Action action) {
    if constexpr (sizeof...(Rest) > 0) {
      if (!is_wanted.template operator()<First>())
        return visit_among<IsWanted, Action, Rest...>(is_wanted, action);
    }
    return action.template operator()<First>();
  }
};

template <class... Kinds>
template <template <class> class Holder>
struct TypeList<Kinds...>::Each : Member<Kinds, Holder<Kinds>>... {
  template <class Kind>
  [[nodiscard]] RAYKILN_HD Holder<Kind>& of() {
    return static_cast<Member<Kind, Holder<Kind>>&>(*this).value;
  }

  template <class Kind>
  [[nodiscard]] RAYKILN_HD const Holder<Kind>& of() const {
    return static_cast<const Member<Kind, Holder<Kind>>&>(*this).value;
  }

  template <template <class> class To, class Convert>
  [[nodiscard]] Each<To> map(Convert convert) const {
    return {{convert(of<Kinds>())}...};
  }
};

}  // namespace raykiln
