#include "host/load/read_transform.h"

#include "host/load/read_values.h"

namespace raykiln {
namespace {

spec::Transform::value_type read_step(const Field& step) {
  step.allow_keys({"translate", "rotate", "scale", "matrix"});
  const auto members = step.members();
  if (members.size() != 1) {
    step.expected(
        R"(one of "translate", "rotate", "scale" and "matrix" in each step, so that their order is clear)");
  }
  const auto& [name, field] = members.front();
  if (name == "translate") {
    const auto [x, y, z] = read_vector(field);
    return spec::Translate{x, y, z};
  }
  if (name == "rotate") {
    field.allow_keys({"axis", "degrees"});
    return spec::Rotate{read_vector(field["axis"]), read_number(field["degrees"])};
  }
  if (name == "scale") {
    const auto [x, y, z] = read_one_or_three(field, "a factor, or [x, y, z]");
    return spec::Scale(x, y, z);
  }
  return spec::Matrix{read_numbers<16>(field, "16 numbers in one list, by rows")};
}

}  // namespace

spec::Transform read_transform(const Field& steps) {
  spec::Transform transform(steps.size());
  for (size_t i = 0; i < transform.size(); ++i) transform[i] = read_step(steps.item(i));
  return transform;
}

}  // namespace raykiln
