#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <optional>
#include <string>

#include "host/backend/tuning.h"
#include "host/load/read_scene.h"
#include "host/render/render.h"
#include "tests/support/assertions.h"

namespace raykiln::test {

/// A test that runs on each back end: `cuda`, its Thrust code on the host, `reference`, and `cpu`
/// on each vector target. It is skipped for those that this machine or build lacks.
class EveryBackend : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override;
  void TearDown() override;

  static Backends backends_for(const SceneDescription& scene, const Tuning& tuning = {});

  /// Fails the test if any sample was rejected.
  static Image render(const SceneDescription& scene, std::optional<Rect> crop = {},
                      const Tuning& tuning = {});
  static Image render(std::string_view json) { return render(parse_scene(json, "test.json")); }
};

/// The `cuda` back end's own code on Thrust's host system, or null in a build without Thrust.
std::unique_ptr<Backend> make_thrust_host_backend(const SceneDescription& scene,
                                                  const Tuning& tuning);

struct RenderedImage {
  Image image;
  Report report;
};

inline RenderedImage render_image(const Backends& backends, RenderJob job) {
  RenderedImage rendered{
      {{job.window.width, job.window.height}, std::vector<Rgb>(job.window.area())}, {}};
  Crew crew(backends, {});
  Render(crew, job, Destination::in_memory(rendered.image.pixels.data()), {}).run(rendered.report);
  return rendered;
}

inline Backends only(std::unique_ptr<Backend> backend) {
  Backends backends;
  backends.push_back(std::move(backend));
  return backends;
}

inline RenderJob whole_image(const SceneDescription& scene) {
  return {{0, 0, scene.image.size.width, scene.image.size.height}, scene.image.spp};
}

}  // namespace raykiln::test
