#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace raykiln {

using Json = nlohmann::json;

/// Parses JSON with comments. Throws `InputError` for bad syntax, a repeated key or deep nesting.
Json parse_json(std::string_view text, std::string_view file_name);

/// Where `value` stands in `root`, such as `objects[3].radius`. Found by a search, so that only
/// errors pay for paths.
std::string path_within(const Json& root, const Json& value);

}  // namespace raykiln
