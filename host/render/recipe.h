#pragma once

#include <array>
#include <string>
#include <vector>

#include "host/image/display.h"
#include "host/image/pixel_type.h"
#include "physics/transport/launch.h"

namespace raykiln {

/// A tile's means in each `Pass`, or nothing for one that is not needed.
class PassMeans {
 public:
  std::vector<Vec3>& operator[](Pass pass) { return means_.at(static_cast<size_t>(pass)); }
  const std::vector<Vec3>& operator[](Pass pass) const {
    return means_.at(static_cast<size_t>(pass));
  }

 private:
  std::array<std::vector<Vec3>, 4> means_;
};

/// How samples become an output's pixels.
struct Recipe {
  PixelType type{.is_float = true};
  Display display{};

  /// In the order in which an unfinished `Piece` holds a pixel's sums.
  [[nodiscard]] std::vector<Pass> passes() const;

  [[nodiscard]] size_t sum_bytes() const { return passes().size() * sizeof(PixelSum); }

  /// The finished pixels. It may change the means.
  [[nodiscard]] std::string develop(PassMeans& means) const;
};

}  // namespace raykiln
