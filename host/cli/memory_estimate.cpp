#include "host/cli/memory_estimate.h"

#include <tbb/task_arena.h>

#include <algorithm>
#include <fstream>

#include "host/backend/backend.h"

namespace raykiln {
namespace {

/// A figure of this process's own. Those of `getrusage` include the parent's before `exec`.
double process_bytes(std::string_view key) {
  std::ifstream status("/proc/self/status");
  double kibibytes = 0;
  for (std::string word; status >> word;) {
    if (word == key) status >> kibibytes;
  }
  return 1024 * kibibytes;
}

/// Each shape is sorted as a box, and stored again in the leaves, which are not quite full.
double tree_bytes(const Geometry& geometry) {
  double bytes = 0;
  Shapes::for_each([&]<class Shape>() {
    bytes += static_cast<double>(geometry.shapes.of<Shape>().size()) * (20 + 1.4 * sizeof(Shape));
  });
  return bytes;
}

double buffer_bytes(const ImageSettings& image) {
  constexpr double per_thread = 1 << 20;
  return static_cast<double>(tile_bytes(image.size.area())) +
         per_thread * tbb::this_task_arena::max_concurrency();
}

}  // namespace

MemoryEstimate::MemoryEstimate(const SceneDescription& scene)
    : loading_(process_bytes("VmHWM:")),
      loaded_(process_bytes("VmRSS:")),
      building_(tree_bytes(scene)),
      rendering_(buffer_bytes(scene.image)) {
  for (const Prototype& prototype : scene.prototypes) building_ += tree_bytes(prototype);
}

double MemoryEstimate::peak_bytes(const HostScene& flat) const {
  const auto lights =
      static_cast<double>(flat.lights.size() * (sizeof(Light) + 2 * sizeof(LightNode)));
  return std::max(loading_, loaded_ + building_ + lights + rendering_);
}

}  // namespace raykiln
