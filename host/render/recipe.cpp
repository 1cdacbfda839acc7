#include "host/render/recipe.h"

#include <tbb/parallel_for.h>

#include "host/file/packing.h"

namespace raykiln {
namespace {

/// Over the samples that hit something, from a mean over all.
Vec3 where_covered(Vec3 mean, Vec3 outline) { return outline.x > 0 ? mean / outline.x : Vec3{}; }

/// Calls `fill(pixel, append)` for each pixel.
template <class Fill>
std::string interleave(size_t pixels, PixelType type, Fill fill) {
  std::string bytes(pixels * type.bytes(), 0);
  tbb::parallel_for(size_t{0}, pixels, [&](size_t i) {
    char* next = &bytes[i * type.bytes()];
    fill(i, [&next](std::string_view part) { next += part.copy(next, part.size()); });
  });
  return bytes;
}

std::string develop_floats(const PassMeans& means, PixelType type) {
  return interleave(
      means[Pass::light].size(), type, [&, layers = type.layers](size_t i, auto append) {
        append(packed(means[Pass::light][i]));
        if (layers.alpha) append(packed(means[Pass::outline][i].x));
        if (layers.albedo) append(packed(means[Pass::albedo][i]));
        if (layers.normal) append(packed(means[Pass::normal][i]));
        if (layers.depth)
          append(packed(where_covered(means[Pass::outline][i], means[Pass::outline][i]).y));
      });
}

std::string develop_bytes_with_alpha(PassMeans& means, PixelType type, const Display& display) {
  std::vector<Rgb>& light = means[Pass::light];
  const std::vector<Vec3>& outline = means[Pass::outline];
  tbb::parallel_for(size_t{0}, light.size(),
                    [&](size_t i) { light[i] = where_covered(light[i], outline[i]); });
  const std::string colors = to_bytes(light, display);
  return interleave(light.size(), type, [&](size_t i, auto append) {
    append({&colors[3 * i], 3});
    append(packed(static_cast<uint8_t>(std::rint(255 * outline[i].x))));
  });
}

}  // namespace

std::vector<Pass> Recipe::passes() const {
  std::vector<Pass> passes{Pass::light};
  if (type.layers.albedo) passes.push_back(Pass::albedo);
  if (type.layers.normal) passes.push_back(Pass::normal);
  if (type.layers.alpha || type.layers.depth) passes.push_back(Pass::outline);
  return passes;
}

std::string Recipe::develop(PassMeans& means) const {
  if (type.is_float) return develop_floats(means, type);
  return type.layers.alpha ? develop_bytes_with_alpha(means, type, display)
                           : to_bytes(means[Pass::light], display);
}

}  // namespace raykiln
