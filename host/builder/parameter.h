#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "host/input/located.h"
#include "host/input/range.h"
#include "physics/math/vector.h"
#include "raykiln/camera.h"
#include "raykiln/texture.h"

namespace raykiln {

/// A complaint in its parts, so that a client can put it in the terms that its own user wrote.
class ParameterError : public InputError {
 public:
  using Step = std::variant<std::string, size_t>;  ///< A name, or an index in a list.

  ParameterError(std::vector<Step> steps, std::string_view wrong, std::string_view found);

  std::vector<Step> path;
  std::string problem;  ///< If `is_expectation`, only what was expected.
  bool is_expectation;  ///< The message goes on to say what was found.
};

/// The name of a value, such as `objects[3].radius`. Its checks throw `ParameterError`.
///
/// It points to the parameter that it is part of, which must outlive it. So only errors pay for
/// paths.
class Parameter {
 public:
  Parameter() = default;  ///< The whole of what was given.
  explicit Parameter(std::string_view name) : name_(name) {}

  [[nodiscard]] Parameter operator[](std::string_view name) const { return {this, name, no_index}; }
  [[nodiscard]] Parameter operator[](size_t index) const { return {this, {}, index}; }

  [[noreturn]] void fail(std::string_view problem) const;
  [[noreturn]] void missing() const { fail("this required parameter is missing"); }
  [[noreturn]] void expected(std::string_view what, std::string_view found) const;
  [[noreturn]] void expected(std::string_view what, const spec::Vector& found) const;

  [[nodiscard]] double number(double value, Range range) const;
  [[nodiscard]] float real(double value, Range range) const;
  [[nodiscard]] uint32_t count(uint32_t value, uint32_t most) const;  ///< From 1.
  [[nodiscard]] Vec3d point(const spec::Vector& value) const;
  [[nodiscard]] Vec3d direction(const spec::Vector& value) const;  ///< Normalised.
  [[nodiscard]] Rgb color(const spec::Color& value, Range range) const;

 private:
  static constexpr size_t no_index = ~size_t{0};

  Parameter(const Parameter* whole, std::string_view name, size_t index)
      : whole_(whole), name_(name), index_(index) {}

  [[nodiscard]] std::vector<ParameterError::Step> path() const;
  [[nodiscard]] Vec3d triple(Vec3d value, Range range) const;

  const Parameter* whole_ = nullptr;
  std::string_view name_;
  size_t index_ = no_index;
};

/// Fails at `table[name]` if the name is taken.
template <class Table>
void require_new(const Table& defined, const Parameter& table, const std::string& name) {
  if (defined.contains(name)) table[name].fail("this name is defined already");
}

}  // namespace raykiln
