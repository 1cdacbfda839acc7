#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "host/image/compare.h"

namespace raykiln {

/// Two image files read side by side, so that memory does not grow with their height. Pixels come
/// as they are seen: linear, with integers read as sRGB, and multiplied by any alpha.
class ImagePair {
 public:
  using Visit = std::function<void(std::span<const LayerPair>)>;

  /// Throws `InputError`, also if the sizes differ.
  ImagePair(const std::filesystem::path& first, const std::filesystem::path& second);
  ~ImagePair();

  [[nodiscard]] Size size() const;

  /// Colour, alpha, and then the other channels that both files have. A file with no alpha is
  /// opaque.
  [[nodiscard]] const std::vector<std::string>& layers() const { return layers_; }

  /// The channels that only one file has, although the other's format could hold them.
  [[nodiscard]] const std::vector<std::string>& unmatched() const { return unmatched_; }

  /// Visits the same rows of each layer, from the top to the bottom. May be called again.
  /// Plain images, with nothing but colour, have only that layer visited.
  void for_each_band(const Visit& visit);

 private:
  class File;

  std::unique_ptr<File> first_, second_;
  std::vector<std::string> layers_{"colour", "alpha"}, unmatched_;
};

}  // namespace raykiln
