#pragma once

#include "host/device/device.h"
#include "host/render/cluster.h"
#include "host/render/render.h"
#include "raykiln/session.h"

namespace raykiln {

/// What stands behind a `Session` and behind `render`, with the choices that only raykiln's own
/// programs have. It builds the scene when it must, so a render's mistakes are found before that.
class Renderer {
 public:
  /// Finds the device.
  Renderer(Scene scene, const SessionOptions& options, const Tuning& tuning = {},
           const Cluster& cluster = {});

  /// Builds the scene now, and for any camera.
  void build_for_many_renders(const Say& say);

  void set(const Overrides& overrides);
  void move(ParticlesId particles, std::span<const float> positions);

  Report render(const Output& output, const RenderOptions& options);
  Picture render(const RenderOptions& options);

 private:
  /// The samples of the last picture, if it asked to keep them.
  struct KeptSamples {
    std::string fingerprint;
    uint64_t plan;
    std::unique_ptr<Film> film;
  };

  [[nodiscard]] RenderJob job_for(const RenderOptions& options);
  [[nodiscard]] Fingerprint fingerprint_of(const RenderJob& job,
                                           const RenderOptions& options) const;
  [[nodiscard]] std::unique_ptr<Denoiser> denoiser_for(const RenderOptions& options) const;
  void require_distinct_files(const std::filesystem::path& output,
                              const RenderOptions& options) const;

  void settle_device(const Say& say);
  void build(const Say& say);
  void start(const RenderJob& job, const RenderOptions& options);
  Report run(const RenderJob& job, Destination destination, const RenderOptions& options,
             uint32_t followers = 0);

  /// Once it is built, only its settings are left.
  SceneDescription scene_;
  std::filesystem::path path_;
  bool chooses_device_;
  Tuning tuning_;
  Cluster cluster_;
  Stopwatch since_call_;
  Device device_;
  DeviceScene held_;
  KeptSamples kept_{};
};

}  // namespace raykiln
