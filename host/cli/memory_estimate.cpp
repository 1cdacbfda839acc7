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

/// For an 8-bit image. Float ones take more to encode.
double rendering_bytes(const ImageSettings& image) {
  constexpr uint64_t mebibyte = 1 << 20;
  const auto threads = static_cast<uint64_t>(tbb::this_task_arena::max_concurrency());
  const uint64_t code_and_paths = (4 + threads) * mebibyte;
  const uint64_t slots = std::min(image.size.area(), threads << 16);
  const uint64_t bands = std::min(6 * image.size.area(), 24 * mebibyte);
  return static_cast<double>(code_and_paths + span_bytes(slots) + slots * sizeof(GroupSum) + bands);
}

}  // namespace

MemoryEstimate::MemoryEstimate(const SceneDescription& scene)
    : loading_(process_bytes("VmHWM:")),
      loaded_(process_bytes("VmRSS:")),
      building_(tree_bytes(scene)),
      rendering_(rendering_bytes(scene.image)) {
  for (const Prototype& prototype : scene.prototypes) building_ += tree_bytes(prototype);
}

double MemoryEstimate::peak_bytes(const HostScene& flat) const {
  // The lights' tree is built from a copy of them, and a sky's table makes its image move.
  const size_t lights = flat.lights.size() * (sizeof(Light) + 2 * sizeof(LightNode)) * 7 / 4;
  const size_t sky =
      flat.constants.environment.exists() ? std::span(flat.image_words).size_bytes() : 0;
  return std::max(loading_, loaded_ + building_ + static_cast<double>(lights + sky) + rendering_);
}

}  // namespace raykiln
