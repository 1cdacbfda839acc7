#pragma once

#include <optional>

#include "host/model/ply_values.h"

namespace raykiln::ply {

/// Where some named properties stand in an element's rows.
class Columns {
 public:
  using Names = std::initializer_list<std::string_view>;

  /// Takes the first spelling whose names are all there.
  Columns(const Element& element, std::initializer_list<Names> spellings) {
    for (const Names names : spellings) {
      for (const std::string_view name : names) {
        const auto found = std::ranges::find(element.properties, name, &Property::name);
        if (found == element.properties.end() || found->is_list) break;
        places_.push_back(static_cast<size_t>(found - element.properties.begin()));
        type_ = found->type;
      }
      if (places_.size() == names.size()) return;
      places_.clear();
    }
  }

  explicit operator bool() const { return !places_.empty(); }
  [[nodiscard]] Type type() const { return type_; }
  [[nodiscard]] bool are_integers() const { return type_ < Type::float32; }

  [[nodiscard]] double at(const Row& row, size_t index = 0) const {
    return row.scalars[places_[index]];
  }
  [[nodiscard]] Vec3d triple(const Row& row) const { return {at(row, 0), at(row, 1), at(row, 2)}; }

 private:
  std::vector<size_t> places_;
  Type type_ = Type::float32;
};

inline Columns position_columns(const Element& vertices) {
  Columns position(vertices, {{"x", "y", "z"}});
  if (!position) throw InputError("expected the vertices to have x, y and z");
  return position;
}

inline Columns color_columns(const Element& element) {
  return {element,
          {{"red", "green", "blue"},
           {"r", "g", "b"},
           {"diffuse_red", "diffuse_green", "diffuse_blue"}}};
}

/// The place of the first list whose name starts so.
inline std::optional<size_t> find_list(const Element& element, std::string_view start) {
  for (size_t i = 0; i < element.properties.size(); ++i) {
    if (element.properties[i].is_list && element.properties[i].name.starts_with(start)) return i;
  }
  return std::nullopt;
}

}  // namespace raykiln::ply
