#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "host/json/parse_json.h"

namespace raykiln {

using MaterialNames = std::map<std::string, uint32_t, std::less<>>;

/// What is kept of a scene's text, so that objects added later can use its names.
struct Definitions {
  std::filesystem::path path;  ///< Files are relative to its folder.
  MaterialNames materials;

  /// The document with only its `textures`. They stay JSON, as their use decides how they are read.
  Json textures = Json::object();
};

}  // namespace raykiln
