#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "raykiln/texture.h"

namespace raykiln {

template <class T>
using ByName = std::map<std::string, T, std::less<>>;

/// A scene's names, which are kept so that objects added later can use them.
struct Definitions {
  std::filesystem::path path;  ///< The scene's file. Others are relative to its folder.
  ByName<uint32_t> materials;
  ByName<spec::Texture> textures;  ///< As given, since their use decides how they are read.

  [[nodiscard]] std::filesystem::path locate(const std::filesystem::path& file) const {
    return path.parent_path() / file;
  }
};

}  // namespace raykiln
