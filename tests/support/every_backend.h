#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <optional>
#include <string>

#include "host/backend/device_scene.h"
#include "host/backend/tuning.h"
#include "host/load/read_scene.h"
#include "host/render/render.h"
#include "host/scene/place_camera.h"
#include "tests/support/assertions.h"

namespace raykiln::test {

/// A test that runs on each back end: `cuda`, its Thrust code on the host, `reference`, and `cpu`
/// on each vector target. It is skipped for those that this machine or build lacks.
class EveryBackend : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override;
  void TearDown() override;

  static DeviceScene build(const SceneDescription& scene, const Tuning& tuning = {});
  static Backends backends_for(const SceneDescription& scene, const Tuning& tuning = {});

  /// Fails the test if any sample was rejected.
  static Image render(const SceneDescription& scene, std::optional<Rect> crop = {},
                      const Tuning& tuning = {});
  static Image render(std::string_view json) { return render(parse_scene(json, "test.json")); }
};

/// The `cuda` back end's own code on Thrust's host system; empty in a build without Thrust.
DeviceScene build_on_thrust_host(const SceneDescription& scene, const Tuning& tuning);

struct Job {
  Rect window;
  uint32_t spp;
  RenderConstants constants{};
  FilmFormat format{};

  [[nodiscard]] RenderJob whole() const {
    return {constants, format, {window.x + window.width, window.y + window.height}, window, spp};
  }
};

struct RenderedImage {
  Image image;
  Report report;
};

inline RenderedImage render_image(const Backends& backends, const Job& job,
                                  const RenderOptions& options = {}, Film* kept = nullptr) {
  RenderedImage rendered{
      {{job.window.width, job.window.height}, std::vector<Rgb>(job.window.area())}, {}};
  Destination destination = Destination::in_memory(rendered.image.pixels.data());
  destination.kept = kept;
  WorkerPool pool(backends);
  Render(pool, job.whole(), destination, options).run(rendered.report);
  return rendered;
}

inline Backends only(std::unique_ptr<Backend> backend) {
  Backends backends;
  backends.push_back(std::move(backend));
  return backends;
}

inline Job whole_image(const SceneDescription& scene, const FilmFormat& format = {}) {
  return {{0, 0, scene.image.size.width, scene.image.size.height},
          scene.image.spp,
          render_constants(scene),
          format};
}

}  // namespace raykiln::test
