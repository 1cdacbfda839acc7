#pragma once

#include "host/device/device.h"
#include "host/render/cluster.h"
#include "host/render/render.h"

namespace raykiln {

/// A scene on its way to the devices of this process. The steps come in the order given here.
class Preparation {
 public:
  /// Checks the crop and finds the device.
  Preparation(SceneDescription& scene, const RenderOptions& options);

  [[nodiscard]] const Cluster& cluster() const { return cluster_; }
  [[nodiscard]] const Tuning& tuning() const { return tuning_; }
  [[nodiscard]] Size size() const { return {job_.window.width, job_.window.height}; }

  /// Under `auto`, skips the GPUs that are busy or too small, and gives way to the CPU if none is
  /// left.
  void settle_device();

  [[nodiscard]] Fingerprint fingerprint(PixelType type) const;

  /// Says what renders, and uses the scene up.
  const Backends& build();

  Report run(const Recipe& recipe, Destination destination, uint32_t followers = 0);

 private:
  [[nodiscard]] bool may_skip_gpus() const;
  void keep_gpus(const std::function<void(const Gpu&)>& attempt);
  void upload_where_possible(SceneDescription scene);

  Stopwatch since_start_;
  SceneDescription& scene_;
  const RenderOptions& options_;
  Tuning tuning_;
  RenderJob job_;
  Cluster cluster_;
  Device device_;
  Backends backends_;
};

}  // namespace raykiln
