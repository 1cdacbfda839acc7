#include "raykiln/render.h"

#include "host/api/preparation.h"
#include "host/api/scene_state.h"
#include "host/input/limits.h"
#include "host/input/range.h"
#include "host/system/threads.h"

namespace raykiln {
namespace {

void check_limits(const RenderOptions& options) {
  if (options.threads > limits::threads)
    throw InputError("--threads: expected at most {}", limits::threads);
  if (!options.time_limit) return;
  if (!(options.time_limit->seconds > 0 && options.time_limit->seconds <= limits::seconds))
    throw InputError("--time-limit: expected more than 0 seconds, up to {}", limits::seconds);
  Range{0, limits::seconds}.require("time_limit.spent", options.time_limit->spent);
  if (const uint32_t most = options.time_limit->most_spp.value_or(1);
      most < 1 || most > limits::spp)
    throw InputError("--spp: expected a whole number from 1 to {}", limits::spp);
}

Report follow(Follower& follower, Preparation& preparation, const Recipe& recipe) {
  preparation.settle_device();
  const Fingerprint fingerprint = preparation.fingerprint(recipe.type);
  follower.follow(preparation.build(), recipe, fingerprint);
  return {};
}

Report render_file(SceneDescription& scene, const Output& output, const RenderOptions& options) {
  if (output.path.empty()) throw InputError("--output: expected a file's name");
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
  preparation.settle_device();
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
  preparation.build();
  const uint32_t followers = cluster.leader != nullptr ? cluster.leader->muster(fingerprint) : 0;

  if (is_file && output.restart) remove_file(checkpoint_path);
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
  preparation.settle_device();
  preparation.build();
  picture.report =
      preparation.run({{true, options.layers}}, Destination::in_memory(picture.values.data()));
  return picture;
}

/// Stops the render like a cancellation, and keeps the caller's exception from being taken for
/// ours.
struct CallbackFailure : Cancelled, std::nested_exception {
  CallbackFailure() : Cancelled("a callback threw") {}
};

template <class Result, class... Arguments>
void shield(std::function<Result(Arguments...)>& callback) {
  if (!callback) return;
  callback = [inner = std::move(callback)](Arguments... arguments) {
    try {
      return inner(arguments...);
    } catch (...) {
      throw CallbackFailure();
    }
  };
}

template <class Work>
auto guarded(RenderOptions options, Work work) {
  check_limits(options);
  shield(options.on_progress);
  shield(options.on_message);
  shield(options.is_cancelled);
  try {
    return throwing_errors(
        [&] { return with_threads(options.threads, [&] { return work(options); }); });
  } catch (const CallbackFailure& failure) {
    failure.rethrow_nested();
  }
}

}  // namespace

// NOLINTBEGIN(performance-unnecessary-value-param): the scene is used up.

Report render(Scene scene, const Output& output, const RenderOptions& options) {
  return guarded(options, [&](const RenderOptions& checked) {
    return render_file(description_of(scene), output, checked);
  });
}

Picture render(Scene scene, const RenderOptions& options) {
  return guarded(options, [&](const RenderOptions& checked) {
    return render_picture(description_of(scene), checked);
  });
}

// NOLINTEND(performance-unnecessary-value-param)

}  // namespace raykiln
