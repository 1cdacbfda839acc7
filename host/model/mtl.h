#pragma once

#include <deque>

#include "host/model/mesh_builder.h"
#include "host/model/mtl_parser.h"
#include "host/model/texture_layers.h"

namespace raykiln {

/// The materials of an OBJ file's MTL libraries. Only those that faces use load their textures.
class MtlLibrary {
 public:
  explicit MtlLibrary(const ModelRequest& request) : request_(request) {}

  /// What follows `mtllib`: one name, which may have spaces, or several. A missing file is a
  /// warning.
  void load(std::string_view names);

  /// Throws `InputError`.
  void parse(std::string_view bytes, const std::filesystem::path& folder);

  /// The default material for an unknown name.
  Look look_of(const std::string& name, bool vertex_colors);

  /// After the last face.
  void finish();

 private:
  const ModelRequest& request_;
  MtlDefinitions definitions_;
  std::deque<TextureLayers> layers_;
  bool has_library_ = false;
};

}  // namespace raykiln
