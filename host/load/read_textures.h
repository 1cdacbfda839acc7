#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string_view>

#include "host/json/field.h"
#include "host/scene/image_library.h"

namespace raykiln {

/// Reads a scene's `textures` table, then resolves what materials say of it.
class TextureReader {
 public:
  /// Image files are relative to `folder`.
  TextureReader(const Field& root, std::filesystem::path folder, ImageLibrary& images,
                SceneDescription& scene);

  /// Reads every named texture, so that unused ones are checked too.
  void check_table();

  /// A colour, a texture's name, or a texture written in place. Its values must lie in `range`.
  TexturedColor textured_color(const Field& field, Range range);

  /// The same for numbers from 0 to 1 that are no colour, whose images are linear by default.
  TexturedColor data(const Field& field);

 private:
  /// A colour with what must be checked wherever it is used.
  struct Entry {
    TexturedColor input;
    float peak = 0;
    uint32_t nesting = 0;
  };

  struct Named {
    Field definition;
    std::map<std::optional<Transfer>, Entry> entries;  ///< By the default encoding.
    bool being_read = false;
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
  ImageLibrary& images_;
  SceneDescription& scene_;
  std::map<std::string_view, Named> named_;
  std::optional<Transfer> default_encoding_;
};

}  // namespace raykiln
