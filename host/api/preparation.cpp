#include "host/api/preparation.h"

#include "host/limits.h"

namespace raykiln {
namespace {

Rect window_of(const std::optional<Rect>& crop, Size size) {
  const Rect window = crop.value_or(Rect{0, 0, size.width, size.height});
  if (window.area() == 0 || uint64_t{window.x} + window.width > size.width ||
      uint64_t{window.y} + window.height > size.height) {
    throw InputError("--crop: {}x{}+{}+{} {} the {}x{} image", window.width, window.height,
                     window.x, window.y, window.area() == 0 ? "holds none of" : "reaches outside",
                     size.width, size.height);
  }
  return window;
}

}  // namespace

Preparation::Preparation(SceneDescription& scene, const RenderOptions& options)
    : scene_(scene),
      options_(options),
      tuning_(options.tuning != nullptr ? *options.tuning : Tuning{}),
      job_{window_of(options.crop, scene.image.size), scene.image.spp},
      cluster_(options.cluster != nullptr ? *options.cluster : Cluster{}),
      device_(find_device(options.device).share(cluster_.at_gpus.index, cluster_.at_gpus.count)) {
  scene.hides_background = options.layers.alpha;
  // A GPU sizes its buffers by this.
  if (options.time_limit) scene.image.spp = options.time_limit->most_spp.value_or(limits::spp);
}

void Preparation::settle_device() {
  if (!device_.caveat.empty()) say(options_, device_.caveat);
  if (device_.kind != Device::Kind::cuda || options_.device != "auto") return;
  try {
    backends_ = make_backends(device_, scene_, tuning_);
  } catch (const TooLargeForGpu& error) {
    device_ = find_device("cpu");
    say(options_, fmt::format("Falling back to the CPU: {}", error.what()));
  }
}

Fingerprint Preparation::fingerprint(PixelType type) const {
  return {scene_, job_.window, options_.time_limit, type, device_.kind_name()};
}

const Backends& Preparation::build() {
  const std::optional<TimeLimit>& limit = options_.time_limit;
  say(options_,
      fmt::format(
          "Rendering {}x{} {} on {} ({}){}", job_.window.width, job_.window.height,
          limit ? fmt::format("for {} s", limit->seconds) : fmt::format("at {} spp", job_.spp),
          device_.name, device_.hardware,
          cluster_.ranks > 1 ? fmt::format(", as the first of {} ranks", cluster_.ranks) : ""));
  SceneDescription scene = std::move(scene_);
  if (backends_.empty()) backends_ = make_backends(device_, std::move(scene), tuning_);
  return backends_;
}

Report Preparation::run(const Recipe& recipe, Destination destination, uint32_t followers) {
  Report report{.device = device_.name,
                .hardware = device_.hardware,
                .build_seconds = since_start_.seconds()};
  Crew crew(backends_, recipe, cluster_.leader, followers);
  Render(crew, job_, std::move(destination), options_).run(report);
  return report;
}

}  // namespace raykiln
