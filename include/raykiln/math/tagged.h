#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <type_traits>

#include "raykiln/math/type_list.h"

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
    std::memcpy(words_.data(), &value, sizeof value);
  }

  [[nodiscard]] RAYKILN_HD uint32_t tag() const { return tag_; }

  template <class Kind>
  [[nodiscard]] RAYKILN_HD bool is() const {
    return tag_ == Kinds::template tag_of<Kind>();
  }

  /// The value, which must be of this kind.
  template <class Kind>
  [[nodiscard]] RAYKILN_HD Kind as() const {
    Kind value;
    std::memcpy(static_cast<void*>(&value), words_.data(), sizeof value);
    return value;
  }

  template <class Visitor>
  RAYKILN_HD auto visit(Visitor visitor) const {
    return Kinds::visit(tag_, [&]<class Kind>() { return visitor(as<Kind>()); });
  }

  /// The same value among the first few kinds, which must include its own.
  template <class Fewer>
  [[nodiscard]] RAYKILN_HD Fewer narrowed() const {
    Fewer fewer;
    std::memcpy(static_cast<void*>(&fewer), this, sizeof fewer);
    return fewer;
  }

 private:
  uint32_t tag_ = 0;
  std::array<uint32_t, std::max({sizeof(Types)...}) / sizeof(uint32_t)> words_{};
};

}  // namespace raykiln
