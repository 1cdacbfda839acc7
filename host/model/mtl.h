#pragma once

#include <algorithm>
#include <map>
#include <string>

#include "host/model/mesh_builder.h"
#include "host/model/model.h"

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

 private:
  struct Definition {
    std::map<std::string, Vec3d, std::less<>> numbers;
    std::map<std::string, std::filesystem::path, std::less<>> maps;

    [[nodiscard]] float number(std::string_view key, double fallback, double least,
                               double most) const {
      const auto found = numbers.find(key);
      return static_cast<float>(
          std::clamp(found == numbers.end() ? fallback : found->second.x, least, most));
    }

    [[nodiscard]] int illumination_model() const {
      return static_cast<int>(number("illum", 2, 0, 10));
    }
  };

  Look convert(const Definition& definition, bool vertex_colors);
  Material opaque_material(const Definition& definition, bool vertex_colors);
  Paint paint(const Definition& definition, const std::string& key, double fallback,
              double most = 1);
  std::optional<Paint> map(const Definition& definition, std::string_view key,
                           std::optional<Transfer> encoding,
                           ImageLibrary::Part part = ImageLibrary::Part::color);
  void warn_missing(const std::filesystem::path& path, std::string_view consequence);

  const ModelRequest& request_;
  std::map<std::string, Definition> definitions_;
  bool has_library_ = false;
};

}  // namespace raykiln
