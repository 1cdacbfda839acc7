#include "host/json/field.h"

#include <algorithm>

#include "host/input/error.h"
#include "host/json/parse_json.h"
#include "host/json/spelling.h"

namespace raykiln {
namespace {

std::string describe(const Json& value) {
  constexpr size_t longest_echo = 60;
  // A name that a program passed in need not be UTF-8.
  std::string text = value.dump(-1, ' ', false, Json::error_handler_t::replace);
  if (text.size() <= longest_echo) return text;
  if (value.is_array()) return fmt::format("a list of {} values", value.size());
  return value.is_object() ? "an object" : "a long string";
}

}  // namespace

void Field::fail(std::string_view problem) const {
  const std::string path = path_within(*root_, *value_);
  throw InputError("{}: {}{}{}", file_name_, path, path.empty() ? "" : ": ", problem);
}

void Field::expected(std::string_view what) const {
  fail(fmt::format("expected {}, found {}", what, describe(*value_)));
}

void Field::fail_among(std::string_view kind, std::span<const std::string_view> names) const {
  fail(fmt::format("unknown {} {}; {}", kind, describe(*value_), suggest(text(), names)));
}

bool Field::is_text() const { return value_->is_string(); }
bool Field::is_object() const { return value_->is_object(); }

Field Field::child(const Json& value) const {
  Field field = *this;
  field.value_ = &value;
  return field;
}

void Field::require_object() const {
  if (!is_object()) expected("an object in braces");
}

void Field::allow_keys(Names keys, Names more_keys) const {
  require_object();
  for (const auto& [key, value] : value_->get_ref<const Json::object_t&>()) {
    if (std::ranges::count(keys, key) + std::ranges::count(more_keys, key) > 0) continue;
    std::vector<std::string_view> known = keys;
    known.insert(known.end(), more_keys);
    child(value).fail("unknown key; " + suggest(key, known));
  }
}

std::optional<Field> Field::find(std::string_view key) const {
  require_object();
  const auto member = value_->find(key);
  return member == value_->end() ? std::nullopt : std::optional(child(*member));
}

Field Field::operator[](std::string_view required_key) const {
  if (const auto member = find(required_key)) return *member;
  // "type" is read before the keys are checked, as it decides which are allowed.
  if (required_key == "type") {
    for (const auto& [key, member] : members()) {
      if (is_typo_of(key, required_key)) member.fail("unknown key; did you mean \"type\"?");
    }
  }
  const std::string path = path_within(*root_, *value_);
  throw InputError("{}: {}.{}: this required key is missing", file_name_, path, required_key);
}

std::vector<std::pair<std::string_view, Field>> Field::members() const {
  require_object();
  std::vector<std::pair<std::string_view, Field>> members;
  for (const auto& [key, value] : value_->get_ref<const Json::object_t&>()) {
    members.emplace_back(key, child(value));
  }
  return members;
}

std::vector<Field> Field::items() const {
  if (!value_->is_array()) expected("a list in square brackets");
  return items(value_->size(), {});
}

std::vector<Field> Field::items(size_t count, std::string_view what) const {
  if (!value_->is_array() || value_->size() != count) expected(what);
  std::vector<Field> items;
  items.reserve(count);
  for (const Json& item : *value_) items.push_back(child(item));
  return items;
}

bool Field::boolean() const {
  if (!value_->is_boolean()) expected("true or false");
  return value_->get<bool>();
}

std::string_view Field::text() const {
  if (!is_text()) expected("a name in quotes");
  return value_->get_ref<const std::string&>();
}

std::string_view Field::file_name() const {
  const auto is_control = [](unsigned char c) { return c < ' '; };
  if (!is_text() || text().empty() || std::ranges::any_of(text(), is_control)) {
    expected("a file's name in quotes, with / between folders");
  }
  return text();
}

double Field::number(Range range) const {
  if (value_->is_number()) {
    const auto number = value_->get<double>();
    if (range.holds(number)) return number;
  }
  expected(range.in_words());
}

uint64_t Field::whole_number(uint64_t least, uint64_t most) const {
  if (value_->is_number()) {
    const auto real = value_->get<double>();
    if (value_->is_number_unsigned() || (real >= 0 && real < 0x1p64 && real == std::floor(real))) {
      const auto whole = value_->get<uint64_t>();
      if (whole >= least && whole <= most) return whole;
    }
  }
  expected(least == most ? fmt::format("{}", least)
                         : fmt::format("a whole number from {} to {}", least, most));
}

Vec3d Field::triple(Range range, std::string_view what) const {
  const std::vector<Field> parts = items(3, what);
  return {parts[0].number(range), parts[1].number(range), parts[2].number(range)};
}

Vec3d Field::point() const { return triple(any_coordinate, "[x, y, z]"); }

Vec3d Field::direction() const {
  const Vec3d vector = point();
  const double longest = std::max({std::abs(vector.x), std::abs(vector.y), std::abs(vector.z)});
  if (longest == 0) expected("a direction that is not zero");
  return normalize(vector / longest);
}

Vec3d Field::number_or_triple(Range range, std::string_view what) const {
  return value_->is_number() ? Vec3d::all(number(range)) : triple(range, what);
}

Rgb Field::color(Range range) const {
  return number_or_triple(range, "a colour, as [r, g, b] or one number").as<float>();
}

}  // namespace raykiln
