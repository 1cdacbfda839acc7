#pragma once

#include <span>

#include "host/model/model.h"

namespace raykiln {

/// How an image lies on a mesh.
struct UvMapping {
  int set = 0;  ///< Of texture coordinates, as the file numbers them.
  Affine transform;

  bool operator==(const UvMapping& other) const {
    return set == other.set && transform.linear.x == other.transform.linear.x &&
           transform.linear.y == other.transform.linear.y &&
           transform.offset == other.transform.offset;
  }
};

/// The images of one material. A file may lay each in its own way, but a triangle holds one set of
/// texture coordinates. Where the images agree, their mapping is worked into that set. Where they
/// differ, they are redrawn as an atlas.
class TextureLayers {
 public:
  enum class Use : uint8_t { values, normals };

  explicit TextureLayers(const ModelRequest& request) : request_(request) {}

  /// Returns the index of a texture that shows the image, once `finish` has been called.
  uint32_t add(const ImageTexture& image, const UvMapping& mapping, Use use = Use::values);

  /// The sets that the images use.
  [[nodiscard]] const std::vector<int>& sets() const { return sets_; }

  /// Lays the images on a triangle, whose detail holds the first set. `further_uvs` holds three
  /// corners of each other set.
  void cover(uint32_t detail, std::span<const Vec2> further_uvs);

  void finish();

 private:
  struct Layer {
    uint32_t texture;
    ImageTexture image;
    UvMapping mapping;
  };

  [[nodiscard]] std::array<Vec2, 3> corners_in(const Layer& layer, size_t triangle) const;

  const ModelRequest& request_;
  std::vector<int> sets_;
  std::vector<Layer> layers_;
  size_t leading_layer_ = 0;
  bool agree_ = true;

  // Of the triangles that wait for the atlas.
  std::vector<uint32_t> details_;
  std::vector<Vec2> uvs_;
};

}  // namespace raykiln
