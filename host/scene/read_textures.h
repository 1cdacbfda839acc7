#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string_view>

#include "host/scene/field.h"
#include "host/scene/scene.h"

namespace raykiln {

/// Reads a scene's `textures` table, then resolves what materials say of it.
class TextureReader {
 public:
  /// Image files are relative to `folder`.
  TextureReader(const Field& root, std::filesystem::path folder, Scene& scene);

  /// A colour, a texture's name, or a texture written in place. Its values must lie in `range`.
  Paint paint(const Field& field, Range range);

 private:
  /// A paint with what must be checked wherever it is used.
  struct Entry {
    Paint paint;
    float peak = 0;
    uint32_t nesting = 0;
  };

  struct Named {
    Field definition;
    std::optional<Entry> entry;
    bool being_read = false;
  };

  struct LoadedImage {
    ImageTexture texture;
    float peak;
  };

  Entry read(const Field& field, Range range, uint32_t depth);
  Entry look_up(const Field& name, uint32_t depth);
  Entry resolve(Named& named, uint32_t depth);
  Entry read_checker(const Field& field, Range range, uint32_t depth);
  Entry read_uv(const Field& field, Range range, uint32_t depth);
  Entry read_image(const Field& field, Range range, uint32_t depth);
  Entry read_noise(const Field& field, Range range, uint32_t depth);
  Entry add(const Texture& texture, float peak, uint32_t nesting = 1);

  std::filesystem::path folder_;
  Scene& scene_;
  std::map<std::string_view, Named> named_;
  std::map<std::pair<std::filesystem::path, std::optional<Transfer>>, LoadedImage> images_;
};

}  // namespace raykiln
