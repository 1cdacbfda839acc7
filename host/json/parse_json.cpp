#include "host/json/parse_json.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "host/input/error.h"
#include "host/input/limits.h"
#include "host/json/spelling.h"

namespace raykiln {
namespace {

/// Builds the document as nlohmann's parser would, but sees repeated keys, which that drops.
class DocumentBuilder final : public Json::json_sax_t {
 public:
  DocumentBuilder(Json& root, std::string_view text, std::string_view file_name)
      : root_(root), text_(text), file_name_(file_name), member_(&root) {}

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
  bool string(string_t& value) override { return add(std::move(value)); }
  bool binary(binary_t& value) override { return add(std::move(value)); }
  bool start_object(size_t /*size*/) override { return open(Json::object()); }
  bool start_array(size_t /*size*/) override {
    Json::array_t list;
    list.reserve(3);  // Most are points and colours.
    return open(std::move(list));
  }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    const auto [member, is_new] = open_.back()->emplace(name, nullptr);
    member_ = &*member;
    if (!is_new) throw InputError("{}: {}: repeated key", file_name_, path_within(root_, *member_));
    return true;
  }

  bool parse_error(size_t position, const std::string& /*token*/,
                   const Json::exception& error) override {
    const std::string_view before = text_.substr(0, position - 1);
    const size_t line_start = before.rfind('\n') + 1;
    throw InputError(
        "{}:{}:{}: not valid JSON: {}{}", file_name_, std::ranges::count(before, '\n') + 1,
        position - line_start, reason(error.what()),
        position == 1 && !text_.empty() ? "; expected UTF-8 text that starts with {" : "");
  }

 private:
  /// The library's message without its error code, position and echo of raw input.
  static std::string_view reason(std::string_view message) {
    const size_t dash = message.find(" - ");
    message.remove_prefix(dash != std::string_view::npos ? dash + 3 : message.find("] ") + 2);
    return message.substr(0, message.find("; last read"));
  }

  Json& place(Json value) {
    const bool in_array = !open_.empty() && open_.back()->is_array();
    return in_array ? open_.back()->emplace_back(std::move(value)) : *member_ = std::move(value);
  }

  bool add(Json value) {
    place(std::move(value));
    return true;
  }

  bool open(Json container) {
    open_.push_back(&place(std::move(container)));
    if (open_.size() > limits::nesting) {
      throw InputError("{}: {}: nesting is deeper than the limit of {}", file_name_,
                       path_within(root_, *open_[3]), limits::nesting);
    }
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  Json& root_;
  std::string_view text_;
  std::string_view file_name_;
  std::vector<Json*> open_;
  Json* member_;  // Where the next value goes, outside arrays.
};

std::optional<std::string> find_path(const Json& container, const Json& value) {
  if (&container == &value) return "";
  if (!container.is_structured()) return std::nullopt;
  for (const auto& item : container.items()) {
    if (const auto rest = find_path(item.value(), value)) {
      return (container.is_array() ? fmt::format("[{}]", item.key()) : key_step(item.key())) +
             *rest;
    }
  }
  return std::nullopt;
}

}  // namespace

Json parse_json(std::string_view text, std::string_view file_name) {
  Json root;
  DocumentBuilder builder(root, text, file_name);
  Json::sax_parse(text, &builder, Json::input_format_t::json, /*strict=*/true,
                  /*ignore_comments=*/true);
  return root;
}

std::string path_within(const Json& root, const Json& value) {
  const std::string path = find_path(root, value).value_or("");
  return path.starts_with('.') ? path.substr(1) : path;
}

}  // namespace raykiln
