#include "host/load/read_values.h"

#include <limits>

namespace raykiln {
namespace {

/// Empty if the document lacks it.
std::optional<Field> follow_step(const Field& field, const ParameterError::Step& step) {
  if (const auto* key = std::get_if<std::string>(&step))
    return field.is_object() ? field.find(*key) : std::nullopt;
  // One number may stand for three.
  return field.is_list() ? field.item(std::get<size_t>(step)) : field;
}

/// What the builder calls a parameter, a file calls a key.
std::string speaking_of_keys(std::string message) {
  constexpr std::string_view word = "parameter";
  for (const std::string_view phrase : {"this parameter", "this required parameter"}) {
    if (const size_t start = message.find(phrase); start != std::string::npos)
      message.replace(start + phrase.size() - word.size(), word.size(), "key");
  }
  return message;
}

}  // namespace

double read_number(const Field& field) {
  return field.number().value_or(std::numeric_limits<double>::quiet_NaN());
}

uint32_t read_count(const Field& field) {
  const uint64_t count = field.whole_number().value_or(0);
  return count <= std::numeric_limits<uint32_t>::max() ? static_cast<uint32_t>(count) : 0;
}

bool read_boolean(const Field& field) { return field.boolean(); }

spec::Vector read_vector(const Field& field) { return read_numbers<3>(field, "[x, y, z]"); }

spec::Vector read_one_or_three(const Field& field, std::string_view what) {
  if (const auto number = field.number()) return {*number, *number, *number};
  return read_numbers<3>(field, what);
}

spec::Color read_color(const Field& field) {
  const auto [r, g, b] = read_one_or_three(field, "a colour, as [r, g, b] or one number");
  return {r, g, b};
}

void blame_key(const Field& root, const ParameterError& error) {
  Field field = root;
  for (const ParameterError::Step& step : error.path) {
    const auto inner = follow_step(field, step);
    if (!inner) root.fail(speaking_of_keys(error.what()));
    field = *inner;
  }
  if (error.is_expectation) field.expected(error.problem);
  field.fail(speaking_of_keys(error.problem));
}

}  // namespace raykiln
