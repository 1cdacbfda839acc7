#pragma once

#include <vector>

#include "physics/math/packed_color.h"

namespace raykiln {

/// The linear colour that whole sRGB values from 0 to 255 stand for.
Rgb from_srgb_bytes(Vec3d encoded);

/// A file's sRGB colours, which wait here because only all of them together show whether they run
/// to 1, 255 or 65,535.
class FileColors {
 public:
  /// `are_integers` says that the file declares them so, and then they never run to 1.
  explicit FileColors(bool are_integers = false) : largest_(are_integers ? 255 : 0) {}

  [[nodiscard]] size_t size() const { return encoded_.size(); }
  [[nodiscard]] bool are_all_the_same() const;

  void add(Vec3d encoded);

  /// Adds white until there are so many.
  void pad_to(size_t count);

  /// The linear colours, in the order added.
  std::vector<PackedColor> take();

 private:
  [[nodiscard]] double range() const;

  std::vector<Vec3> encoded_;
  float largest_;
  bool are_whole_ = true;
};

}  // namespace raykiln
