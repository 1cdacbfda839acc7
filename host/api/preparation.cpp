#include "host/api/preparation.h"

#include <atomic>
#include <mutex>

#include "cuda/gpu_memory.h"
#include "host/backend/flatten.h"
#include "host/input/limits.h"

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

bool Preparation::may_skip_gpus() const {
  return device_.kind == Device::Kind::cuda && options_.device == "auto";
}

void Preparation::keep_gpus(const std::function<void(const Gpu&)>& attempt) {
  device_ = device_.keeping(attempt, [this](const std::string& line) { say(options_, line); });
}

void Preparation::settle_device() {
  if (!device_.caveat.empty()) say(options_, device_.caveat);
  if (!may_skip_gpus()) return;
  const ByteRange needed = gpu_bytes_for(scene_, tuning_);
  std::atomic<bool> surely_fits = false;
  const auto probe = [&](const Gpu& gpu) {
    const uint64_t free = free_gpu_bytes(gpu.index);
    require_gpu_memory(needed.least, free);
    if (free >= needed.most) surely_fits = true;
  };
  keep_gpus(probe);
  if (device_.gpus.empty() && cluster_.at_gpus.count > 1) {
    // All ranks must be on one kind of device, so this one joins the others on theirs.
    device_ = find_device("auto");
    keep_gpus(probe);
  }
  // Flattening uses the scene up. Only when it is a close thing need the CPU have a copy to fall
  // back on.
  if (!device_.gpus.empty() && !surely_fits) upload_where_possible(scene_);
  if (device_.gpus.empty()) {
    device_ = find_device("cpu");
    say(options_, "Falling back to the CPU: no GPU is left");
  }
}

void Preparation::upload_where_possible(SceneDescription scene) {
  const ImageSettings image = scene.image;
  const HostScene flat = flatten_for_kernel(std::move(scene), tuning_);
  std::mutex mutex;
  keep_gpus([&](const Gpu& gpu) {
    Backends streams = make_cuda_backends(gpu.index, flat, image, tuning_);
    const std::scoped_lock lock(mutex);
    std::ranges::move(streams, std::back_inserter(backends_));
  });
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
  if (!backends_.empty()) return backends_;
  if (may_skip_gpus()) {
    upload_where_possible(std::move(scene));
    if (backends_.empty())
      throw MachineError("every GPU failed as the render began; try --device cpu");
  } else {
    backends_ = make_backends(device_, std::move(scene), tuning_);
  }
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
