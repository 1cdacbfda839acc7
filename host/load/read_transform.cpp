#include "host/load/read_transform.h"

namespace raykiln {
namespace {

Affine read_rotation(const Field& field) {
  field.allow_keys({"axis", "degrees"});
  return Affine::rotation(field["axis"].direction(), field["degrees"].number(any_coordinate));
}

Affine read_scale(const Field& field) {
  return Affine::scale(field.number_or_triple(any_coordinate, "a factor, or [x, y, z]"));
}

Affine read_matrix(const Field& field) {
  const std::vector<Field> cells = field.items(16, "16 numbers in one list, by rows");
  const auto at = [&](size_t i) { return cells[i].number(any_coordinate); };
  const auto row = [&](size_t first) { return Vec3d{at(first), at(first + 1), at(first + 2)}; };
  if (row(12) != Vec3d{} || at(15) != 1) {
    field.fail("expected the last row to be 0, 0, 0, 1; the numbers go by rows, not by columns");
  }
  return {{row(0), row(4), row(8)}, {at(3), at(7), at(11)}};
}

Affine read_step(const Field& step) {
  step.allow_keys({"translate", "rotate", "scale", "matrix"});
  const auto members = step.members();
  if (members.size() != 1) {
    step.expected(
        R"(one of "translate", "rotate", "scale" and "matrix" in each step, so that their order is clear)");
  }
  const auto& [name, field] = members.front();
  if (name == "translate") return {{}, field.point()};
  if (name == "rotate") return read_rotation(field);
  const Affine affine = name == "scale" ? read_scale(field) : read_matrix(field);
  if (!affine.is_invertible()) {
    field.fail("this transform is singular: it flattens space");
  }
  return affine;
}

}  // namespace

Affine transform_of(const Field& object) {
  Affine transform;
  if (const auto steps = object.find("transform")) {
    for (const Field& step : steps->items()) transform = transform.then(read_step(step));
  }
  return transform;
}

}  // namespace raykiln
