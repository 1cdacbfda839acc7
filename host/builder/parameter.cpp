#include "host/builder/parameter.h"

#include <algorithm>

#include "host/json/spelling.h"

namespace raykiln {
namespace {

/// Such as "objects[3].radius: ", or nothing for an empty path.
std::string heading_for(const std::vector<ParameterError::Step>& path) {
  std::string text;
  for (const ParameterError::Step& step : path) {
    const auto* name = std::get_if<std::string>(&step);
    text += name != nullptr ? key_step(*name) : fmt::format("[{}]", std::get<size_t>(step));
  }
  return text.empty() ? text : text.substr(1) + ": ";
}

}  // namespace

ParameterError::ParameterError(std::vector<Step> steps, std::string_view wrong,
                               std::string_view found)
    : InputError(
          "{}{}", heading_for(steps),
          found.empty() ? std::string(wrong) : fmt::format("expected {}, found {}", wrong, found)),
      path(std::move(steps)),
      problem(wrong),
      is_expectation(!found.empty()) {}

std::vector<ParameterError::Step> Parameter::path() const {
  auto steps = whole_ != nullptr ? whole_->path() : std::vector<ParameterError::Step>();
  if (index_ != no_index) {
    steps.emplace_back(index_);
  } else if (whole_ != nullptr || !name_.empty()) {
    steps.emplace_back(std::string(name_));
  }
  return steps;
}

void Parameter::fail(std::string_view problem) const { throw ParameterError(path(), problem, {}); }

void Parameter::expected(std::string_view what, std::string_view found) const {
  throw ParameterError(path(), what, found);
}

void Parameter::expected(std::string_view what, const spec::Vector& found) const {
  expected(what, fmt::format("[{}, {}, {}]", found[0], found[1], found[2]));
}

double Parameter::number(double value, Range range) const {
  if (!range.holds(value)) expected(range.in_words(), fmt::to_string(value));
  return value;
}

float Parameter::real(double value, Range range) const {
  return static_cast<float>(number(value, range));
}

uint32_t Parameter::count(uint32_t value, uint32_t most) const {
  if (value < 1 || value > most)
    expected(fmt::format("a whole number from 1 to {}", most), fmt::to_string(value));
  return value;
}

Vec3d Parameter::triple(Vec3d value, Range range) const {
  if (range.holds(value.x) && range.holds(value.y) && range.holds(value.z)) return value;
  return {(*this)[0].number(value.x, range), (*this)[1].number(value.y, range),
          (*this)[2].number(value.z, range)};
}

Vec3d Parameter::point(const spec::Vector& value) const {
  return triple({value[0], value[1], value[2]}, any_coordinate);
}

Vec3d Parameter::direction(const spec::Vector& value) const {
  const Vec3d vector = point(value);
  const double longest = std::max({std::abs(vector.x), std::abs(vector.y), std::abs(vector.z)});
  if (longest == 0) expected("a direction that is not zero", value);
  return normalize(vector / longest);
}

Rgb Parameter::color(const spec::Color& value, Range range) const {
  return triple({value.r, value.g, value.b}, range).as<float>();
}

}  // namespace raykiln
