#pragma once

#include "host/film/film_format.h"
#include "host/image/image.h"
#include "physics/scene/scene.h"
#include "raykiln/render.h"

namespace raykiln {

inline void say(const RenderOptions& options, const std::string& message) {
  if (options.on_message) options.on_message(message);
}

/// What is to be rendered.
struct RenderJob {
  RenderConstants constants;
  FilmFormat format;
  Size image;
  Rect window;
  uint32_t spp;

  [[nodiscard]] Size size() const { return {window.width, window.height}; }
};

}  // namespace raykiln
