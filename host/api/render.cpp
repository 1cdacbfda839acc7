#include "raykiln/render.h"

#include "host/backend/device.h"
#include "host/render/cluster.h"
#include "host/render/render.h"
#include "host/scene/limits.h"
#include "host/threads.h"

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

void check_limits(const RenderOptions& options) {
  if (options.threads > limits::threads)
    throw InputError("--threads: expected at most {}", limits::threads);
  if (!options.time_limit) return;
  if (!(options.time_limit->seconds > 0 && options.time_limit->seconds <= limits::seconds))
    throw InputError("--time-limit: expected more than 0 seconds, up to {}", limits::seconds);
  if (const uint32_t most = options.time_limit->most_spp.value_or(1);
      most < 1 || most > limits::spp)
    throw InputError("--spp: expected a whole number from 1 to {}", limits::spp);
}

/// A scene on its way to the devices of this process.
class Preparation {
 public:
  Preparation(SceneDescription& scene, const RenderOptions& options)
      : scene_(scene),
        options_(options),
        job_{window_of(options.crop, scene.image.size), scene.image.spp},
        cluster_(options.cluster != nullptr ? *options.cluster : Cluster{}),
        device_(find_device(options.device).share(cluster_.at_gpus.index, cluster_.at_gpus.count)) {
    scene.hides_background = options.layers.alpha;
    // A GPU sizes its buffers by this.
    if (options.time_limit) scene.image.spp = options.time_limit->most_spp.value_or(limits::spp);
  }

  [[nodiscard]] const Cluster& cluster() const { return cluster_; }
  [[nodiscard]] Size size() const { return {job_.window.width, job_.window.height}; }

  [[nodiscard]] Fingerprint fingerprint(PixelType type) const {
    return {scene_, job_.window, options_.time_limit, type, device_.kind_name()};
  }

  /// Starts GPUs, and under `auto` gives way to the CPU if they are too small. It comes before the
  /// fingerprint, as it settles the device.
  void try_gpus() {
    if (!device_.caveat.empty()) say(device_.caveat);
    if (device_.kind != Device::Kind::cuda || options_.device != "auto") return;
    try {
      backends_ = make_backends(device_, scene_, tuning());
    } catch (const TooLargeForGpu& error) {
      device_ = find_device("cpu");
      say(fmt::format("Falling back to the CPU: {}", error.what()));
    }
  }

  /// Uses the scene up.
  void build() {
    SceneDescription scene = std::move(scene_);
    if (backends_.empty()) backends_ = make_backends(device_, std::move(scene), tuning());
  }

  [[nodiscard]] const Backends& backends() const { return backends_; }
  [[nodiscard]] Tuning tuning() const {
    return options_.tuning != nullptr ? *options_.tuning : Tuning{};
  }

  void announce() const {
    say(fmt::format(
        "Rendering {}x{} {} on {} ({}){}", job_.window.width, job_.window.height,
        options_.time_limit ? fmt::format("for {} s", options_.time_limit->seconds)
                            : fmt::format("at {} spp", job_.spp),
        device_.name, device_.hardware,
        cluster_.ranks > 1 ? fmt::format(", as the first of {} ranks", cluster_.ranks) : ""));
  }

  Report run(const Recipe& recipe, Destination destination, uint32_t followers = 0) {
    Report report{.device = device_.name,
                  .hardware = device_.hardware,
                  .build_seconds = since_start_.seconds()};
    Crew crew(backends_, recipe, cluster_.leader, followers);
    Render(crew, job_, std::move(destination), options_).run(report);
    return report;
  }

 private:
  void say(const std::string& message) const {
    if (options_.on_message) options_.on_message(message);
  }

  Stopwatch since_start_;
  SceneDescription& scene_;
  const RenderOptions& options_;
  RenderJob job_;
  Cluster cluster_;
  Device device_;
  Backends backends_;
};

Report follow(Follower& follower, Preparation& preparation, const Recipe& recipe) {
  preparation.try_gpus();
  const Fingerprint fingerprint = preparation.fingerprint(recipe.type);
  preparation.build();
  follower.follow(preparation.backends(), recipe, fingerprint);
  return {};
}

Report render_file(SceneDescription& scene, const Output& output, const RenderOptions& options) {
  if (!(output.checkpoint_every >= 0))
    throw InputError("--checkpoint-every: expected 0 seconds or more");
  const std::filesystem::path checkpoint_path = Checkpoint::path_for(output.path);
  for (const SourceFile& input : scene.files) {
    require_distinct(output.path, input.path);
    require_distinct(checkpoint_path, input.path);
  }
  Preparation preparation(scene, options);
  const ImageSpec spec = ImageSpec::for_path(output.path, preparation.size(), options.layers,
                                             scene.image.display.transfer, output.ascii);
  const Recipe recipe{spec.pixel_type(), scene.image.display};
  const Cluster& cluster = preparation.cluster();
  if (cluster.follower != nullptr) return follow(*cluster.follower, preparation, recipe);

  // The writer's lock guards the checkpoint too.
  ImageWriter writer(output.path, spec, preparation.tuning().band_rows);
  preparation.try_gpus();
  const Fingerprint fingerprint = preparation.fingerprint(recipe.type);
  const bool is_file = !OutputFile::is_stream(output.path);
  std::optional<Checkpoint> checkpoint;
  if (is_file && output.checkpoint_every > 0) {
    const uint64_t pixels = spec.size.area();
    checkpoint.emplace(output, fingerprint, recipe)
        .require_space(pixels, options.time_limit ? SampleBudget::passes_that_keep_sums(pixels) : 0,
                       spec.least_bytes());
  } else if (is_file) {
    OutputFile::remove_leftover(checkpoint_path);
  }
  preparation.announce();
  preparation.build();
  const uint32_t followers = cluster.leader != nullptr ? cluster.leader->muster(fingerprint) : 0;

  if (is_file && output.restart) std::filesystem::remove(checkpoint_path);
  Report report = preparation.run(recipe,
                                  {.write = [&](std::string_view pixels) { writer.write(pixels); },
                                   .commit = [&] { writer.commit(); },
                                   .file = spec,
                                   .checkpoint = checkpoint ? &*checkpoint : nullptr,
                                   .checkpoint_every = output.checkpoint_every},
                                  followers);
  if (checkpoint) checkpoint->remove();
  return report;
}

Picture render_picture(SceneDescription& scene, const RenderOptions& options) {
  Preparation preparation(scene, options);
  Picture picture{.values =
                      std::vector<float>(preparation.size().area() * options.layers.channels())};
  preparation.try_gpus();
  preparation.announce();
  preparation.build();
  picture.report =
      preparation.run({{true, options.layers}}, Destination::in_memory(picture.values.data()));
  return picture;
}

template <class Work>
auto guarded(const RenderOptions& options, Work work) {
  check_limits(options);
  return throwing_errors([&] { return with_threads(options.threads, work); });
}

}  // namespace

// NOLINTBEGIN(performance-unnecessary-value-param): the scene is used up.

Report render(Scene scene, const Output& output, const RenderOptions& options) {
  return guarded(options, [&] { return render_file(scene.description(), output, options); });
}

Picture render(Scene scene, const RenderOptions& options) {
  return guarded(options, [&] { return render_picture(scene.description(), options); });
}

// NOLINTEND(performance-unnecessary-value-param)

}  // namespace raykiln
