#include "tests/support/every_backend.h"

#include <hwy/targets.h>

#include "host/device/device.h"

namespace raykiln::test {
namespace {

constexpr std::string_view cpu_prefix = "cpu_";

std::vector<std::string> backend_names() {
  std::vector<std::string> names{"cuda", "thrust_host", "reference"};
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    names.push_back(std::string(cpu_prefix) + hwy::TargetName(target));
  }
  return names;
}

}  // namespace

void EveryBackend::SetUp() {
  if (GetParam() == "cuda") {
    const DeviceList found = list_devices();
    if (!found.has_gpu()) GTEST_SKIP() << found.why_no_cuda;
  }
  if (GetParam() == "thrust_host" && build_on_thrust_host({}, {}).backends.empty()) {
    GTEST_SKIP() << "this build found no Thrust headers";
  }
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    if (GetParam().ends_with(hwy::TargetName(target))) hwy::SetSupportedTargetsForTest(target);
  }
}

void EveryBackend::TearDown() { hwy::SetSupportedTargetsForTest(0); }

DeviceScene EveryBackend::build(const SceneDescription& scene, const Tuning& tuning) {
  if (GetParam() == "thrust_host") return build_on_thrust_host(scene, tuning);
  Device device = find_device(GetParam().starts_with(cpu_prefix) ? "cpu" : GetParam());
  return build_on(device, scene, tuning);
}

Backends EveryBackend::backends_for(const SceneDescription& scene, const Tuning& tuning) {
  return build(scene, tuning).backends;
}

Image EveryBackend::render(const SceneDescription& scene, std::optional<Rect> crop,
                           const Tuning& tuning) {
  Job job = whole_image(scene);
  job.window = crop.value_or(job.window);
  RenderedImage rendered = render_image(backends_for(scene, tuning), job);
  EXPECT_EQ(rendered.report.rejected_samples, 0);
  EXPECT_EQ(rendered.report.paths, job.window.area() * job.spp);
  return std::move(rendered.image);
}

INSTANTIATE_TEST_SUITE_P(, EveryBackend, testing::ValuesIn(backend_names()),
                         [](const auto& test) { return test.param; });

}  // namespace raykiln::test
