#include "host/builder/transform.h"

namespace raykiln {
namespace {

Affine if_invertible(const Affine& affine, const Parameter& at) {
  if (!affine.is_invertible()) at.fail("this transform is singular: it flattens space");
  return affine;
}

Affine make_step(const spec::Translate& offset, const Parameter& step) {
  return {{}, step["translate"].point({offset.x, offset.y, offset.z})};
}

Affine make_step(const spec::Rotate& rotate, const Parameter& step) {
  const Parameter at = step["rotate"];
  const Vec3d axis = at["axis"].direction(rotate.axis);
  return Affine::rotation(axis, at["degrees"].number(rotate.degrees, any_coordinate));
}

Affine make_step(const spec::Scale& scale, const Parameter& step) {
  const Parameter at = step["scale"];
  return if_invertible(Affine::scale(at.point(scale.factors)), at);
}

Affine make_step(const spec::Matrix& matrix, const Parameter& step) {
  const Parameter at = step["matrix"];
  const auto cell = [&](size_t i) { return at[i].number(matrix.by_rows[i], any_coordinate); };
  const auto row = [&](size_t i) { return Vec3d{cell(i), cell(i + 1), cell(i + 2)}; };
  if (row(12) != Vec3d{} || cell(15) != 1)
    at.fail("expected the last row to be 0, 0, 0, 1; the numbers go by rows, not by columns");
  return if_invertible({{row(0), row(4), row(8)}, {cell(3), cell(7), cell(11)}}, at);
}

}  // namespace

Affine make_transform(const spec::Transform& steps, const Parameter& at) {
  Affine transform;
  for (size_t i = 0; i < steps.size(); ++i) {
    const auto make = [&](const auto& step) { return make_step(step, at[i]); };
    transform = transform.then(std::visit(make, steps[i]));
  }
  return transform;
}

}  // namespace raykiln
