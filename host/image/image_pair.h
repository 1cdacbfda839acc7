#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>

#include "host/image/image.h"

namespace raykiln {

/// Two image files read side by side, so that memory does not grow with their height. Pixels come
/// as they are seen: linear, with integers read as sRGB, and multiplied by any alpha.
class ImagePair {
 public:
  using Visit = std::function<void(std::span<const Rgb>, std::span<const Rgb>)>;

  /// Throws `InputError`, also if the sizes differ.
  ImagePair(const std::filesystem::path& first, const std::filesystem::path& second);
  ~ImagePair();

  [[nodiscard]] Size size() const;

  /// Visits the same rows of both, from the top to the bottom. May be called again.
  void for_each_band(const Visit& visit);

 private:
  class File;

  std::unique_ptr<File> first_, second_;
};

}  // namespace raykiln
