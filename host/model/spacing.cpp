#include "host/model/spacing.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <vector>

#include "host/scene/even_sample.h"

namespace raykiln {
namespace {

/// Distinct, since scanners write every missed point at the origin, however far that is.
std::vector<Vec3> some_centers(std::span<const Sphere> spheres) {
  constexpr size_t enough = 31;
  std::vector<Vec3> centers;
  for (size_t i = 0; i < 4 * spheres.size() && centers.size() < enough; ++i) {
    const Vec3 center = spheres[even_sample(i, spheres.size())].center;
    if (std::ranges::find(centers, center) == centers.end()) centers.push_back(center);
  }
  return centers;
}

/// The squares of the least distances, ascending and without repeats.
std::array<float, 8> least_distances2(Vec3 center, std::span<const Sphere> spheres) {
  std::array<float, 8> least{};
  least.fill(infinity);
  float last = infinity;
  for (const Sphere& other : spheres) {
    const float distance2 = dot(other.center - center, other.center - center);
    if (distance2 >= last || distance2 == 0 || std::ranges::count(least, distance2) > 0) continue;
    least.back() = distance2;
    std::ranges::rotate(std::upper_bound(least.begin(), least.end() - 1, distance2),
                        least.end() - 1, least.end());
    last = least.back();
  }
  return least;
}

}  // namespace

float typical_spacing(std::span<const Sphere> spheres) {
  const std::vector<Vec3> centers = some_centers(spheres);
  std::vector<float> nearest2(centers.size());
  tbb::parallel_for(size_t{0}, centers.size(), [&](size_t i) {
    const auto least = least_distances2(centers[i], spheres);
    // What is a hundred times nearer than the others around is the same point, scanned again. Among
    // a few points, those others could be strays.
    const bool is_crowd = spheres.size() >= 64 && least.back() < infinity;
    nearest2[i] = *std::ranges::lower_bound(least, is_crowd ? 1e-4F * least.back() : 0);
  });
  std::ranges::sort(nearest2);
  const float median = std::sqrt(nearest2[(nearest2.size() - 1) / 2]);
  return median < infinity ? median : 1;
}

}  // namespace raykiln
