#pragma once

#include <string>
#include <string_view>

#include "host/load/read_scene.h"
#include "tests/support/assertions.h"
#include "tests/support/files.h"

namespace raykiln::test {

/// The scene that a bare file with this name and these bytes gives.
inline SceneDescription read_bare(const std::string& name, std::string_view bytes) {
  const TemporaryFolder folder;
  folder.write(name, bytes);
  return read_scene(folder / name);
}

/// Its error, from the file's name on.
inline std::string bare_error(const std::string& name, std::string_view bytes) {
  const std::string message = error_from([&] { read_bare(name, bytes); });
  return message.substr(std::min(message.find(name), message.size()));
}

inline std::vector<Vec3> corners_of(const SceneDescription& scene) {
  std::vector<Vec3> corners;
  for (const Triangle& t : scene.shapes.of<Triangle>())
    corners.insert(corners.end(), {t.a, t.b, t.c});
  return corners;
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

/// The same text as Windows, old Macs and untidy exporters write it.
inline std::vector<std::string> untidy_copies(const std::string& text) {
  return {replaced(text, "\n", "\r\n"),
          replaced(text, "\n", "\r"),
          "\xEF\xBB\xBF" + text,
          replaced(text, " ", "\t"),
          replaced(text, "\n", "  \n "),
          text.substr(0, text.size() - 1),
          text + "\n\n"};
}

/// From -1 to 1, facing outwards.
inline constexpr std::string_view cube_obj =
    "v -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\n"
    "f 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 4 8 7 3\nf 1 5 8 4\nf 2 3 7 6\n";

}  // namespace raykiln::test
