#pragma once

#include <map>
#include <optional>

#include "host/builder/definitions.h"
#include "host/builder/parameter.h"
#include "host/scene/image_library.h"

namespace raykiln {

/// Checks textures and adds them to a scene. A named one is added once for each kind of use.
class TextureMaker {
 public:
  TextureMaker(const Definitions& definitions, ImageLibrary& images, SceneDescription& scene)
      : definitions_(definitions), images_(images), scene_(scene) {}

  /// For a copy of the other's scene.
  TextureMaker(const TextureMaker& other, ImageLibrary& images, SceneDescription& scene)
      : definitions_(other.definitions_), images_(images), scene_(scene), made_(other.made_) {}

  /// Makes one of the definitions, so that it is checked even if nothing uses it.
  void check(const std::string& name) { static_cast<void>(make_named(name, {})); }

  /// Its values must lie in `range`.
  TexturedColor color(const spec::Texture& texture, const Parameter& at, Range range);

  /// For numbers from 0 to 1 that are no colour, whose images are linear by default.
  TexturedColor data(const spec::Texture& texture, const Parameter& at);

  /// Forgets what a failed call has left out of the scene or its definitions.
  void forget_removed();

 private:
  struct Use {
    Range range = any_radiance;
    std::optional<Transfer> encoding;  ///< Of images that state none.
    uint32_t depth = 0;
  };

  /// A colour with what must be checked wherever it is used.
  struct Entry {
    TexturedColor input;
    float peak = 0;
    uint32_t nesting = 0;
  };

  Entry make(const spec::Texture& texture, const Parameter& at, Use use);
  Entry make_named(const std::string& name, Use use);
  static Entry make_kind(const spec::Color& color, const Parameter& at, Use use);
  Entry make_kind(const std::string& name, const Parameter& at, Use use);
  Entry make_kind(const std::shared_ptr<const spec::Checker>& checker, const Parameter& at,
                  Use use);
  Entry make_kind(const spec::Uv& uv, const Parameter& at, Use use);
  Entry make_kind(const spec::ImageTexture& image, const Parameter& at, Use use);
  Entry make_kind(const spec::Noise& noise, const Parameter& at, Use use);
  Entry add(const Texture& texture, float peak, uint32_t nesting = 1);

  const Definitions& definitions_;
  ImageLibrary& images_;
  SceneDescription& scene_;
  std::map<std::pair<std::string, std::optional<Transfer>>, Entry> made_;
  std::vector<std::string_view> being_made_;
};

}  // namespace raykiln
