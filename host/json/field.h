#pragma once

#include <cstdint>
#include <initializer_list>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "host/json/spelling.h"

namespace raykiln {

/// A value in a scene file. Each accessor checks its type, and otherwise throws an `InputError`
/// that gives the file, the value's path and what was expected.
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
  [[nodiscard]] bool is_list() const;

  /// Requires an object with no other keys.
  void allow_keys(Names keys, Names more_keys = {}) const;
  [[nodiscard]] std::optional<Field> find(std::string_view key) const;
  [[nodiscard]] Field operator[](std::string_view required_key) const;
  [[nodiscard]] std::vector<std::pair<std::string_view, Field>> members() const;

  /// Of a list.
  [[nodiscard]] size_t size() const;
  void require_size(size_t size, std::string_view what) const;
  [[nodiscard]] Field item(size_t index) const;

  [[nodiscard]] bool boolean() const;
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] std::string_view file_name() const;
  [[nodiscard]] uint64_t integer(uint64_t least, uint64_t most) const;

  // These are empty for any other value.
  [[nodiscard]] std::optional<double> number() const;
  [[nodiscard]] std::optional<uint64_t> whole_number() const;

  /// The meaning of the option that this text names.
  template <class T>
  [[nodiscard]] T choice(std::initializer_list<std::pair<std::string_view, T>> options) const {
    const std::string_view chosen = text();
    for (const auto& [name, meaning] : options) {
      if (name == chosen) return meaning;
    }
    fail(not_among(options, "value", chosen));
  }

 private:
  [[nodiscard]] Field child(const nlohmann::json& value) const;
  void require_object() const;

  const nlohmann::json* root_;
  const nlohmann::json* value_;
  std::string_view file_name_;
};

}  // namespace raykiln
