#pragma once

#include <initializer_list>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "host/input/located.h"
#include "host/input/range.h"
#include "physics/math/vector.h"

namespace raykiln {

/// A value in a scene file. Each accessor checks it, and otherwise throws an `InputError` that
/// gives the file, the value's path and what was expected.
class Field {
 public:
  using Names = std::initializer_list<std::string_view>;

  /// The whole document, which with its name must outlive every field.
  Field(const nlohmann::json& root, std::string_view file_name)
      : root_(&root), value_(&root), file_name_(file_name) {}

  [[noreturn]] void fail(std::string_view problem) const;
  [[noreturn]] void expected(std::string_view what) const;

  [[nodiscard]] bool is_text() const;
  [[nodiscard]] bool is_object() const;

  /// Requires an object with no other keys.
  void allow_keys(Names keys, Names more_keys = {}) const;
  [[nodiscard]] std::optional<Field> find(std::string_view key) const;
  [[nodiscard]] Field operator[](std::string_view required_key) const;
  [[nodiscard]] std::vector<std::pair<std::string_view, Field>> members() const;
  [[nodiscard]] std::vector<Field> items() const;
  [[nodiscard]] std::vector<Field> items(size_t count, std::string_view what) const;

  [[nodiscard]] bool boolean() const;
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] double number(Range range) const;
  [[nodiscard]] float real(Range range) const { return static_cast<float>(number(range)); }
  [[nodiscard]] std::string_view file_name() const;
  [[nodiscard]] Vec3d number_or_triple(Range range, std::string_view what) const;
  [[nodiscard]] Vec3d point() const;
  [[nodiscard]] Vec3d direction() const;  ///< Normalised.
  [[nodiscard]] Rgb color(Range range) const;

  template <class Integer>
  [[nodiscard]] Integer integer(Integer least, Integer most) const {
    return static_cast<Integer>(whole_number(least, most));
  }

  /// The meaning of the option that this text names.
  template <class T, class Table = std::initializer_list<std::pair<std::string_view, T>>>
  [[nodiscard]] T choice(const Table& options) const {
    const std::string_view chosen = text();
    for (const auto& [name, meaning] : options) {
      if (name == chosen) return meaning;
    }
    unknown_name("value", options);
  }

  /// Fails because this text is not among a table's names.
  template <class Table>
  [[noreturn]] void unknown_name(std::string_view kind, const Table& table) const {
    fail_among(kind, names_in(table));
  }

  template <class Table>
  static std::vector<std::string_view> names_in(const Table& table) {
    std::vector<std::string_view> names;
    names.reserve(table.size());
    for (const auto& entry : table) names.push_back(entry.first);
    return names;
  }

 private:
  [[nodiscard]] Field child(const nlohmann::json& value) const;
  [[nodiscard]] uint64_t whole_number(uint64_t least, uint64_t most) const;
  [[nodiscard]] Vec3d triple(Range range, std::string_view what) const;
  void require_object() const;
  [[noreturn]] void fail_among(std::string_view kind,
                               std::span<const std::string_view> names) const;

  const nlohmann::json* root_;
  const nlohmann::json* value_;
  std::string_view file_name_;
};

}  // namespace raykiln
