#pragma once

#include <optional>

#include "host/builder/parameter.h"
#include "host/json/field.h"

// Readers check only the types of values, and the builder checks the rest. What is no number is
// read as one that the builder refuses, so that the message can give the range.

namespace raykiln {

double read_number(const Field& field);
uint32_t read_count(const Field& field);
bool read_boolean(const Field& field);
spec::Vector read_vector(const Field& field);
spec::Color read_color(const Field& field);

/// One number stands for three alike. `what` describes both forms.
spec::Vector read_one_or_three(const Field& field, std::string_view what);

template <size_t Count>
std::array<double, Count> read_numbers(const Field& field, std::string_view what) {
  field.require_size(Count, what);
  std::array<double, Count> numbers{};
  for (size_t i = 0; i < Count; ++i) numbers[i] = read_number(field.item(i));
  return numbers;
}

/// Leaves `value` at its default if the object lacks the key.
template <class Value, class Read>
void read_optional(const Field& object, std::string_view key, Value& value, Read read) {
  if (const auto member = object.find(key)) value = read(*member);
}

/// Throws the builder's complaint again, with the file's name and what the file says there.
[[noreturn]] void blame_key(const Field& root, const ParameterError& error);

/// Runs `action`, which gives the builder what `root` holds.
template <class Action>
auto blaming_keys(const Field& root, Action action) {
  try {
    return action();
  } catch (const ParameterError& error) {
    blame_key(root, error);
  }
}

}  // namespace raykiln
