#include "host/json/field.h"

#include <algorithm>
#include <cmath>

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

bool Field::is_text() const { return value_->is_string(); }
bool Field::is_object() const { return value_->is_object(); }
bool Field::is_list() const { return value_->is_array(); }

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

size_t Field::size() const {
  if (!is_list()) expected("a list in square brackets");
  return value_->size();
}

void Field::require_size(size_t size, std::string_view what) const {
  if (!is_list() || value_->size() != size) expected(what);
}

Field Field::item(size_t index) const { return child(value_->at(index)); }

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

uint64_t Field::integer(uint64_t least, uint64_t most) const {
  if (const auto whole = whole_number(); whole && *whole >= least && *whole <= most) return *whole;
  expected(least == most ? fmt::format("{}", least)
                         : fmt::format("a whole number from {} to {}", least, most));
}

std::optional<double> Field::number() const {
  if (!value_->is_number()) return std::nullopt;
  return value_->get<double>();
}

std::optional<uint64_t> Field::whole_number() const {
  const double real = number().value_or(-1);
  if (value_->is_number_unsigned() || (real >= 0 && real < 0x1p64 && real == std::floor(real)))
    return value_->get<uint64_t>();
  return std::nullopt;
}

}  // namespace raykiln
